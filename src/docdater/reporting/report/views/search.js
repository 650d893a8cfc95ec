// Search by whole words and "phrases", in any letter case and with or without accents.
import { el } from "./dom.js";
import { rules } from "./rules.js";
import { stretches } from "./stretches.js";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const folded = (word) => word.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "")
  .replace(/\P{ASCII}/gu, (letter) => rules.letters[letter] ?? letter);

export const wordsOf = (text) => folded(text).match(WORD) ?? [];

// Each phrase is a list of words. Nation’s is a phrase of two.
export function phrasesOf(query) {
  const terms = [...query.matchAll(/["“„]([^"“”]*)["“”]?|(\S+)/g)];
  return terms.map(([, phrase, word]) => wordsOf(phrase ?? word)).filter((words) => words.length);
}

// The [start, end] of each hit, in order and without overlaps.
export function hitsIn(text, phrases) {
  if (!phrases.length) return [];
  const found = [...text.matchAll(WORD)];
  const words = found.map(([word]) => folded(word));
  const hits = [];
  for (let at = 0; at < words.length; at += 1) {
    const fitting = phrases.filter((phrase) => phrase.every((word, n) => words[at + n] === word));
    if (fitting.length) {
      const start = found[at].index;
      at += Math.max(...fitting.map((phrase) => phrase.length)) - 1;
      hits.push([start, found[at].index + found[at][0].length]);
    }
  }
  return hits;
}

export const marked = (text, hits) =>
  stretches(text, hits).map(([piece, over]) => (over.length ? el("mark", { class: "hit" }, piece) : piece));

// Search by whole words and "phrases", in any letter case and with or without accents.
import { el } from "./dom.js";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const folded = (word) => word.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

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

// The nodes of a piece of text that starts at `offset` of the text in which `hits` were found.
export function marked(piece, hits, offset = 0) {
  const nodes = [];
  let done = 0;
  for (const [start, end] of hits) {
    const from = Math.max(start - offset, 0);
    const to = Math.min(end - offset, piece.length);
    if (from < to) {
      nodes.push(piece.slice(done, from), el("mark", { class: "hit" }, piece.slice(from, to)));
      done = to;
    }
  }
  return [...nodes, piece.slice(done)];
}

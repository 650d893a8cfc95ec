// A footnote with its citations as links, and the documents that belong with one.
import { el, note } from "./dom.js";
import { linkTo } from "./route.js";

// As a fact states it, and as the model proposes it.
const DIRECTIONS = {
  answers: ["It answers", "It may answer"], "answered by": ["It is answered by", "It may be answered by"],
  after: ["It follows", "It may follow"], before: ["It precedes", "It may precede"],
  near: ["It belongs with", "It may belong with"], "same day as": ["It is of the same day as"],
};

// The text in pieces, of which a citation is { id, words }.
export function pieces(text, citations) {
  const [first, ...rest] = citations;
  const at = first ? text.indexOf(first.words) : -1;
  if (at < 0) return first ? pieces(text, rest) : [text];
  return [...pieces(text.slice(0, at), rest), first, ...pieces(text.slice(at + first.words.length), rest)];
}

// `canOpen(id)` says whether the page has that document.
const named = (id, words, canOpen) => (canOpen(id) ? el("a", { href: linkTo({ id }) }, words) : words);

export const footnote = ({ footnote: text, citations }, canOpen = () => true) => text && el("p", { class: "footnote" },
  pieces(text, citations).map((piece) => (piece.id ? named(piece.id, piece.words, canOpen) : piece)));

export const directionName = (link) => DIRECTIONS[link.direction][link.is_stated ? 0 : 1];

export function related(links, tag, canOpen = () => true) {
  const item = (link) => el("li", {}, `${directionName(link)} `, named(link.id, link.id, canOpen),
    link.passages.length > 0 && note(`Both have ${link.passages.map((one) => `“${one.quotation}”`).join(", ")}.`));
  return links?.length > 0 && [el(tag, {}, "Related"), el("ul", { class: "related" }, links.map(item))];
}

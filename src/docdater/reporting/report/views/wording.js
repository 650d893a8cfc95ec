// A document's text, with the search's hits and the words that speak for a date.
import { el, note } from "./dom.js";
import { counted, listed, numeral, yearName } from "./names.js";
import { hitsIn, marked, phrasesOf } from "./search.js";

const MOST_YEARS = 12;
const SIDES = { earlier: "an earlier", later: "a later" };

// A text is a list of strings and [word, pull] pairs.
export const plainText = (text) => text.map((part) => (Array.isArray(part) ? part[0] : part)).join("");

export function textBox(entry, query) {
  const hits = hitsIn(plainText(entry.text), phrasesOf(query));
  const strongest = Math.max(...entry.text.filter(Array.isArray).map(([, pull]) => Math.abs(pull)), 1e-9);
  let offset = 0;
  const nodes = entry.text.map((part) => {
    const [piece, pull] = Array.isArray(part) ? part : [part];
    const own = marked(piece, hits, offset);
    offset += piece.length;
    if (pull === undefined) return own;
    const side = pull < 0 ? "earlier" : "later";
    const strength = 0.15 + (0.4 * Math.abs(pull)) / strongest;
    return el("mark", { class: side, title: `Speaks for ${SIDES[side]} date`, "--strength": strength }, own);
  });
  const box = el("div", { class: "text", tabindex: 0, role: "region", dir: "auto", "aria-label": `Text of ${entry.id}` }, nodes);
  requestAnimationFrame(() => {
    const hit = box.querySelector(".hit");
    if (hit) box.scrollTop = hit.offsetTop - box.clientHeight / 3;
  });
  return box;
}

export function wordEvidence(entry, frame) {
  if (!entry.named) return null;
  if (!frame.explains && frame.model === "dater") return note("Too few documents are dated to learn from the wording.");
  if (!frame.explains) return note(`The model ${frame.model} cannot say which words it went by; dater can.`);
  const attested = ({ word, documents, span }) =>
    `“${word}” (in ${counted(documents, "dated document")}, ${span.replace("-", "–")})`;
  const side = ([name, phrase]) => el("p", {}, el("mark", { class: name }, `Words for ${phrase} date`),
    entry[name].length > 0 ? `: ${listed(entry[name].map(attested))}.` : ": none stands out.");
  const named = entry.named.slice(0, MOST_YEARS).map(yearName);
  if (entry.named.length > MOST_YEARS) named.push("others");
  return el("div", { class: "note words" },
    named.length > 0 && el("p", {}, `The text names the year${named.length > 1 ? "s" : ""} ${listed(named)}.`),
    Object.entries(SIDES).map(side),
    frame.countedWithin
      && el("p", {}, `The counts go by the first ${numeral(frame.countedWithin)} characters of each dated document.`));
}

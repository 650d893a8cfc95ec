// A document's text, with its dates, its shared passages and the search's hits marked.
import { el, note } from "./dom.js";
import { counted, listed, numeral, yearName } from "./names.js";
import { hitsIn, phrasesOf } from "./search.js";
import { plainText, pullMarks, stretches } from "./stretches.js";

const MOST_YEARS = 12;
const SIDES = { earlier: "an earlier", later: "a later" };
const KINDS = { dateline: "Dateline", mention: "Date mentioned", shared: "Shared with a related letter" };
const TITLES = { ...KINDS, earlier: "Speaks for an earlier date", later: "Speaks for a later date" };

let isColoured = false;

// What the marks mean, and a switch for the colours of the wording, which calls `redraw`.
export function textKey(entry, redraw) {
  const kinds = Object.keys(KINDS).filter((kind) => entry.marks?.some((mark) => mark[2] === kind));
  const onchange = (event) => {
    isColoured = event.target.checked;
    redraw();
  };
  return el("p", { class: "note keys" }, kinds.map((kind) => el("mark", { class: kind }, KINDS[kind])),
    entry.text.some(Array.isArray)
      && el("label", {}, el("input", { type: "checkbox", checked: isColoured, onchange }), " Colour the words that speak for a date"));
}

export function textBox(entry, query) {
  const text = plainText(entry.text);
  const hits = hitsIn(text, phrasesOf(query)).map((hit) => [...hit, "hit"]);
  const marks = [...hits, ...entry.marks ?? [], ...isColoured ? pullMarks(entry.text) : []];
  const nodes = stretches(text, marks).map(([piece, over]) => {
    const kinds = [...new Set(over.map((mark) => mark[2]))];
    const title = kinds.map((kind) => TITLES[kind]).filter(Boolean).join("; ");
    return over.length ? el("mark", { class: kinds.join(" "), title, "--strength": over.at(-1)[3] ?? 0.3 }, piece) : piece;
  });
  const box = el("div", { class: "text", tabindex: 0, role: "region", dir: "auto", "aria-label": `Text of ${entry.id}` }, nodes);
  requestAnimationFrame(() => {
    const hit = box.querySelector(".hit") ?? (entry.isBeside && box.querySelector(".shared"));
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

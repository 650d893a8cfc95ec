// A document's heading, its answer in words, and what to know before trusting it.
import { el, note, warning } from "./dom.js";
import { levelName, percent, sentence, spanName, yearName } from "./names.js";

// With `href`, the correspondents link to their exchange.
export function documentHeading(entry, tag, href) {
  const cells = Object.entries(entry.extra ?? {}).filter(([, value]) => value);
  if (entry.heading) cells.unshift(["id", entry.id]);
  const name = entry.heading && href ? el("a", { href, title: "Their exchange" }, entry.heading) : entry.heading;
  return [
    el(tag, { tabindex: -1, class: "title" }, name || entry.id),
    cells.length > 0 && el("dl", { class: "cells" },
      cells.map(([column, value]) => el("div", {}, el("dt", {}, column), el("dd", {}, value)))),
  ];
}

export function verdict(entry, frame) {
  const period = entry.period && `period ${spanName(...frame.periods[entry.period])} (${entry.period})`;
  const isGiven = entry.narrowed && entry.chance === null && entry.distribution;
  const details = isGiven ? ["as the catalogue has it", period] : [
    entry.chance !== null && `${percent(entry.chance)} likely`,
    entry.earliest && `${levelName(frame.level)} range ${spanName(entry.earliest, entry.latest)}`,
    period,
  ];
  return el("p", { class: "verdict" }, el("strong", {}, entry.year ? yearName(entry.year) : "No year"),
    details.filter(Boolean).map((detail) => el("span", {}, ` · ${detail}`)));
}

export const bestDate = (entry, frame) => entry.best && el("p", { class: "days" },
  "Best date ", el("strong", {}, entry.best.name),
  ` · ${levelName(frame.level)} range ${entry.dayRange}`);

export function caveats(entry) {
  return [
    entry.suspect && warning(el("strong", {}, "Suspect date. "),
      `The rest of the collection contradicts the catalogue’s ${entry.catalogue}. `,
      entry.objection || "Check it against the original.",
      entry.edition?.notes.length > 0 && " Read the edition’s note first: its editors may have had a reason."),
    entry.warning && warning(sentence(entry.warning)),
    entry.narrowed
      ? note(`The catalogue’s date, ${entry.catalogue}, narrowed this answer: no other time was allowed.`)
      : entry.catalogue && note(`The catalogue has ${entry.catalogue}. This answer was made without that date.`),
    entry.heldOut && note("The model learnt from this document, so it was held out to be dated."),
  ];
}

export const reason = (entry) => entry.reason && el("p", { class: "reason" }, entry.reason);

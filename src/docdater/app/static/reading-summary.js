// How the sources were read: the counts, the bad rows, and the first documents.
import { pageLink, project } from "./status.js";
import { el, note, warning } from "./views/dom.js";
import { counted, listed, numeral } from "./views/names.js";
import { linkTo } from "./views/route.js";

export const lines = (label, items) =>
  el("ul", { class: "lines", tabindex: 0, "aria-label": label }, items.map((line) => el("li", {}, line)));

export function plainTable(label, headings, rows) {
  return el("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": label }, el("table", {},
    el("thead", {}, el("tr", {}, headings.map((name) => el("th", { scope: "col", class: "wraps" }, name)))),
    rows.map((cells) => el("tbody", {}, el("tr", {}, cells.map((cell) => el("td", { class: "wraps" }, cell)))))));
}

export function readingSummary(read) {
  const { counts, model } = project.status;
  const { changes, statuses } = read;
  const kinds = [["dated", "dated to a year or better"], ["vague", "vaguely dated"], ["undated", "undated"],
    ["accepted", "dated by a model"]];
  const found = kinds.filter(([kind]) => statuses[kind]).map(([kind, name]) => `${numeral(statuses[kind])} ${name}`);
  const example = (one) => [el("a", { href: linkTo({ id: one.id }, {}), class: "whole" }, one.id),
    one.catalogue, one.date, el("span", { class: "opening" }, one.opening)];
  return el("section", { id: "summary" },
    el("h2", {}, "How they were read"),
    el("p", {}, el("strong", {}, counted(counts.all, "document")), `: ${listed(found)}.`,
      read.empty > 0 && ` Without any text: ${numeral(read.empty)}.`),
    changes && el("p", {}, `Since the reading before: ${numeral(changes.added)} new, ${numeral(changes.removed)} gone, `,
      `${numeral(changes.changed)} with a changed text. Every decision is kept.`),
    counts.gone > 0 && warning(`Decisions on ids that were not read this time: ${numeral(counts.gone)}. `,
      "They are kept, and count again when those ids return."),
    read.badCount > 0 && [
      warning(`Bad rows and files that were left out: ${numeral(read.badCount)}. Mend the original, and add it again.`),
      lines("Bad rows", read.bad),
      read.badCount > read.bad.length && note(`The first ${numeral(read.bad.length)} are listed.`),
    ],
    read.notices.length > 0 && lines("Notices", read.notices),
    plainTable("The first documents", ["Id", "Date as written", "Read as", "Text"], read.examples.map(example)),
    el("p", { class: "actions" },
      pageLink("model", model ? "Go to the model" : "Next: train a model", { class: "button primary" })));
}

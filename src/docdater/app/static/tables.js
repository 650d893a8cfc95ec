// Plain lists and tables, which scroll where they are long.
import { el } from "./views/dom.js";

export const lines = (label, items) =>
  el("ul", { class: "lines", tabindex: 0, "aria-label": label }, items.map((line) => el("li", {}, line)));

export function plainTable(label, headings, rows) {
  return el("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": label }, el("table", {},
    el("thead", {}, el("tr", {}, headings.map((name) => el("th", { scope: "col", class: "wraps" }, name)))),
    rows.map((cells) => el("tbody", {}, el("tr", {}, cells.map((cell) => el("td", { class: "wraps" }, cell)))))));
}

// One page of documents. Each column is { name, sort, show(row), minor, wraps, fills }.
import { button, el } from "./dom.js";
import { levelName, numeral, percent, spanName, yearName } from "./names.js";
import { go, linkTo } from "./route.js";
import { rules } from "./rules.js";
import { hitsIn, marked, phrasesOf } from "./search.js";

export const badge = (text, kind) => el("span", { class: `badge ${kind}` }, text);
export const flags = (row) => (row.suspect ? badge("suspect", "alert") : row.warning && badge("warning", "alert"));

const BADGES = { accepted: "model’s", postponed: "put off" };

export const statusColumn = {
  name: "Status", sort: "status", wraps: true,
  show: (row) => [
    badge(BADGES[row.status] ?? row.status, row.status), " ", row.decided && el("span", { class: "decided-date" }, row.decided),
    " ", row.changed ? badge("withheld", "alert") : row.against ? badge("against a fact", "alert") : flags(row),
  ],
};

export const answerColumns = (level) => [
  { name: "Year", sort: "year", show: (row) => (row.year ? yearName(row.year) : row.periodName) },
  { name: "Chance", sort: "chance", show: (row) => row.chance !== null && percent(row.chance) },
  {
    name: `${levelName(level)} range`, sort: "range", minor: true,
    show: (row) => row.earliest && spanName(row.earliest, row.latest),
  },
  { name: "Catalogue", sort: "catalogue", show: (row) => row.catalogue, wraps: true, minor: true },
];

const cellClass = (column) => ["minor", "wraps", "fills"].filter((kind) => column[kind]).join(" ");

function heading(column, route) {
  const sorted = route.sort === column.sort;
  const direction = sorted && (route.down ? "descending" : "ascending");
  const reorder = () => go({ sort: column.sort, down: sorted && !route.down ? "1" : "", page: 0 });
  return el("th", { scope: "col", class: cellClass(column), "aria-sort": direction },
    column.sort ? button(column.name, reorder, { "data-key": `sort ${column.sort}` }) : column.name);
}

function rowGroup(row, columns, route) {
  const open = (event) => !event.target.closest("a") && link.click();
  const link = el("a", {
    href: linkTo({ id: row.id }), "data-key": `row ${row.id}`, "aria-current": row.id === route.id && "true",
  }, row.id);
  return el("tbody", { class: row.id === route.id && "chosen", onclick: open },
    el("tr", {}, el("td", { class: "id" }, link),
      columns.map((column) => el("td", { class: cellClass(column) }, column.show(row)))),
    row.excerpt && el("tr", { class: "excerpt" }, el("td", { colspan: columns.length + 1 },
      marked(row.excerpt, hitsIn(row.excerpt, phrasesOf(route.q))))));
}

export function pager(page, size, total, none) {
  const start = page * size;
  const turn = (label, to, possible) =>
    button(label, () => possible && go({ page: to }), { "aria-disabled": `${!possible}`, "data-key": label });
  const shown = `${numeral(start + 1)}–${numeral(Math.min(start + size, total))} of ${numeral(total)}`;
  return el("div", { class: "pager" },
    turn("Previous", page - 1, page > 0),
    el("span", { id: "count", role: "status" }, total ? shown : none),
    turn("Next", page + 1, start + size < total));
}

export function documentTable({ rows, total, page }, usual, route) {
  const also = route.also.split("\n").filter(Boolean).map((name) => ({ name, wraps: true, show: (row) => row.extra[name] }));
  const columns = [...usual.filter((one) => !one.fills), ...also, ...usual.filter((one) => one.fills && !also.length)];
  const headings = [{ name: "Id", sort: "id" }, ...columns].map((column) => heading(column, route));
  return [
    el("div", { class: "scrolls" }, el("table", { id: "documents", "aria-label": "Documents" },
      el("thead", {}, el("tr", {}, headings)), rows.map((row) => rowGroup(row, columns, route)))),
    pager(page, rules.rowsAPage, total, "No document matches"),
  ];
}

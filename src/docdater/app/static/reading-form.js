// The choices of how the sources are read. Each names the flag that messages call it by.
import { choice, el, field } from "./views/dom.js";

const COLUMNS = [
  ["id_column", "Ids"], ["date_column", "Dates"], ["text_column", "Texts, or names of files"],
];
const MORE_COLUMNS = [
  ["start_column", "First dates"], ["end_column", "Last dates"], ["group_column", "Groups to test together"],
];
const AS_SHOWN = ["", "As the other rows show"];
const SELECTS = [
  ["calendar", "Calendar", [["", "Gregorian"], ["julian", "Julian"]]],
  ["date_order", "04/03/1923 is", [AS_SHOWN, ["dmy", "4 March"], ["mdy", "April 3"]]],
  ["date_tail", "1901-12 is", [AS_SHOWN, ["month", "December 1901"], ["year", "1901 to 1912"]]],
];
const LINES = [["encoding", "Encoding, if not Unicode"], ["tei_split", "TEI parts that are each a document (XPath)"]];
const LISTS = [
  ["fields", "More fields of TEI (NAME=XPATH, one a line)", "--field"],
  ["tei_exclude", "TEI parts to drop (XPath, one a line)"], ["tei_keep", "TEI parts to read (XPath, one a line)"],
];

const flag = (name) => `--${name.replace("_", "-")}`;

export const checkbox = (label, attributes) =>
  el("label", { class: "check" }, el("input", { type: "checkbox", ...attributes }), el("span", {}, label));

export function readingFields({ tables, choices }) {
  const { options } = choices;
  const names = [...new Set(tables.flatMap((table) => table.columns))].filter(Boolean);
  const select = ([name, label, values]) => field(label, choice(values, options[name] ?? "", { name }), flag(name));
  const column = ([name, label]) =>
    select([name, label, [["", "Found by its name"], ...names.map((one) => [one, one])]]);
  const tick = (name, label) => checkbox(label, { name, checked: options[name] });
  const role = ({ name }) => {
    const now = name === choices.inventory ? "inventory" : choices.tables.includes(name) ? "texts" : "";
    const roles = [["inventory", "The inventory"], ["texts", "A document in each row"], ["", "Not read"]];
    return field(name, choice(roles, now, { "data-table": name }));
  };
  return [
    tables.length > 0 && [el("div", { class: "fields" }, tables.map(role)), el("div", { class: "fields" }, COLUMNS.map(column))],
    checkbox("Read each document file as a document", { name: "files", checked: choices.files }),
    tick("ignore_inferred", "Take a year that an editor inferred, such as [1859], as no date"),
    el("details", {}, el("summary", {}, "More choices"),
      el("div", { class: "fields" }, tables.length > 0 && MORE_COLUMNS.map(column), SELECTS.map(select),
        field("Years that “ca.” adds on each side", el("input", {
          name: "date_margin", type: "number", min: 0, max: 100, required: true, value: options.date_margin,
        }), "--date-margin"),
        LINES.map(([name, label]) => field(label, el("input", { name, value: options[name] }), flag(name))),
        LISTS.map(([name, label, own]) =>
          field(label, el("textarea", { name, rows: 2 }, options[name].join("\n")), own ?? flag(name)))),
      tick("short_years", "Read 79 as the year 79")),
  ];
}

export function readingChoices(form) {
  const data = new FormData(form);
  const inRole = (role) =>
    [...form.querySelectorAll("[data-table]")].filter((one) => one.value === role).map((one) => one.dataset.table);
  const single = [...COLUMNS, ...MORE_COLUMNS, ...SELECTS, ...LINES].map(([name]) => [name, data.get(name) || null]);
  const lists = LISTS.map(([name]) => [name, data.get(name).split("\n").map((line) => line.trim()).filter(Boolean)]);
  return {
    files: data.has("files"),
    tables: inRole("texts"),
    inventories: inRole("inventory"),
    options: {
      ...Object.fromEntries([...single, ...lists]),
      date_margin: +data.get("date_margin"),
      ignore_inferred: data.has("ignore_inferred"),
      short_years: data.has("short_years"),
    },
  };
}

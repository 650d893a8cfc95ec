// The choices of how the sources are read. The server gives the labels, by which its messages name them.
import { checkbox, choice, el, field } from "./views/dom.js";

const COLUMNS = ["id_column", "date_column", "text_column"];
const MORE_COLUMNS = ["start_column", "end_column", "group_column"];
const AS_SHOWN = ["", "As the other rows show"];
const SELECTS = {
  calendar: [["", "Gregorian"], ["julian", "Julian"]],
  date_order: [AS_SHOWN, ["dmy", "4 March"], ["mdy", "April 3"]],
  date_tail: [AS_SHOWN, ["month", "December 1901"], ["year", "1901 to 1912"]],
};
const LINES = { encoding: "Such as cp1250", tei_date: "An XPath", tei_split: "An XPath" };
const LISTS = { fields: "NAME=XPATH, one a line", tei_exclude: "XPaths, one a line", tei_keep: "XPaths, one a line" };
const ROLES = [["inventory", "An inventory"], ["texts", "A document in each row"], ["", "Not read"]];

export function readingFields(tables, choices, controls) {
  const { options } = choices;
  const label = (name) => controls[name === "fields" ? "field" : name.replace("_", "-")];
  const names = [...new Set(tables.flatMap((table) => table.columns))].filter(Boolean);
  const select = ([name, values]) => field(label(name), choice(values, options[name] ?? "", { name }));
  const column = (name) => select([name, [["", "Found by its name"], ...names.map((one) => [one, one])]]);
  const tick = (name) => checkbox(label(name), { name, checked: options[name] });
  const role = ({ name }) => {
    const isInventory = [choices.inventory, ...choices.inventories ?? []].includes(name);
    return field(name, choice(ROLES, isInventory ? "inventory" : choices.tables.includes(name) ? "texts" : "", { "data-table": name }));
  };
  return [
    tables.length > 0 && [el("div", { class: "fields" }, tables.map(role)), el("div", { class: "fields" }, COLUMNS.map(column))],
    checkbox("Read each document file as a document", { name: "files", checked: choices.files }),
    tick("ignore_inferred"),
    el("details", {}, el("summary", {}, "More choices"),
      el("div", { class: "fields" }, tables.length > 0 && MORE_COLUMNS.map(column), Object.entries(SELECTS).map(select),
        field(label("date_margin"), el("input", {
          name: "date_margin", type: "number", min: 0, max: 100, required: true, value: options.date_margin,
        })),
        Object.entries(LINES).map(([name, hint]) => field(label(name), el("input", { name, value: options[name] }), hint)),
        Object.entries(LISTS).map(([name, hint]) => field(label(name), el("textarea", { name, rows: 2 }, options[name].join("\n")), hint))),
      tick("short_years")),
  ];
}

export function readingChoices(form) {
  const data = new FormData(form);
  const inRole = (role) =>
    [...form.querySelectorAll("[data-table]")].filter((one) => one.value === role).map((one) => one.dataset.table);
  const single = [...COLUMNS, ...MORE_COLUMNS, ...Object.keys(SELECTS), ...Object.keys(LINES)]
    .map((name) => [name, data.get(name) || null]);
  const lists = Object.keys(LISTS).map((name) => [name, data.get(name).split("\n").map((line) => line.trim()).filter(Boolean)]);
  const [inventory = null, ...inventories] = inRole("inventory");
  return {
    files: data.has("files"),
    tables: inRole("texts"),
    inventory,
    inventories,
    options: {
      ...Object.fromEntries([...single, ...lists]),
      date_margin: +data.get("date_margin"),
      ignore_inferred: data.has("ignore_inferred"),
      short_years: data.has("short_years"),
    },
  };
}

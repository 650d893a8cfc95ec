// The controls above the table. They follow the address, and change only the address.
import { button, choice, el, field, refill } from "./dom.js";
import { numeral, spanName } from "./names.js";
import { go, queryOf } from "./route.js";

export const CERTAINTIES = [
  ["any", "Any"], ["sure", "Sure: 90% or more"], ["likely", "Likely: 50–90%"], ["unsure", "Unsure: under 50%"],
];
const TYPING_PAUSE = 150;
const CLEARED = { q: "", show: "all", certainty: "any", column: "", value: "", first: "", last: "", page: 0 };

// A column's commonest values with their counts. Choosing one filters by it.
export function facet(values, route) {
  const chip = ([value, count]) => button(
    [el("span", {}, value), " ", el("small", {}, numeral(count))],
    () => go({ value: value === route.value ? "" : value, page: 0 }),
    { class: "chip", "aria-pressed": `${value === route.value}`, "data-key": `value ${value}` });
  return values.length > 0
    && el("div", { class: "facet", role: "group", "aria-label": `Commonest values of ${route.column}` }, values.map(chip));
}

export function filters({ shows, certainties, columns }) {
  let timer = null;
  const apply = (replace) => {
    clearTimeout(timer);
    timer = null;
    const values = Object.entries(controls).map(([name, control]) => [name, control.value]);
    go({ ...Object.fromEntries(values), page: 0 }, { replace });
  };
  const chosen = { onchange: () => apply(false) };
  const typed = {
    type: "search", maxlength: 500,
    oninput: () => {
      clearTimeout(timer);
      timer = setTimeout(apply, TYPING_PAUSE, true);
    },
  };
  const controls = {
    q: el("input", { id: "search", placeholder: "words, or a \"phrase\"", ...typed }),
    show: choice(shows, "all", { id: "filter", ...chosen }),
    certainty: choice(certainties, "any", chosen),
    column: choice([["", "None"], ...columns.map((name) => [name, name])], "", chosen),
    value: el("input", typed),
  };
  const applied = el("div", { class: "applied" });
  const valueField = field("holds the words", controls.value);
  const node = el("div", { class: "filters", role: "search" },
    field("Search", controls.q), field("Show", controls.show), field("Certainty", controls.certainty),
    columns.length > 0 && [field("Column", controls.column), valueField], applied);

  function show(route) {
    for (const [name, control] of Object.entries(controls)) {
      if (timer === null && control.value !== route[name]) control.value = route[name];
    }
    valueField.hidden = !route.column;
    const isFiltered = Object.keys(queryOf(route)).some((name) => name in CLEARED && name !== "page");
    const clear = (changes) => () => {
      go(changes);
      controls.q.focus();
    };
    refill(applied,
      route.first && button(`${spanName(+route.first, +route.last)} ✕`, clear({ first: "", last: "", page: 0 }),
        { class: "chip", title: "Show all years", "data-key": "years" }),
      isFiltered && button("Clear the filters", clear(CLEARED), { class: "plain", "data-key": "clear" }));
  }
  return { node, show };
}

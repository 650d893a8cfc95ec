// The controls above the table. They follow the address, and change only the address.
import { button, choice, el, field, refill } from "./dom.js";
import { numeral, spanName } from "./names.js";
import { go, queryOf } from "./route.js";

const TYPING_PAUSE = 150;
const CLEARED = { q: "", show: "all", certainty: "any", column: "", value: "", first: "", last: "", exchange: "", page: 0 };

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
  let shown = {};
  const apply = (replace) => {
    clearTimeout(timer);
    timer = null;
    const values = Object.entries(controls).map(([name, control]) => [name, control.value])
      .filter(([name, value]) => name !== "show" || value !== shown.show);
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
  const onchange = () => go({ also: boxes.filter((box) => box.checked).map((box) => box.value).join("\n") });
  const boxes = columns.map((name) => el("input", { type: "checkbox", value: name, onchange }));
  const also = el("details", { class: "also" }, el("summary", {}, "More columns"),
    boxes.map((box) => el("label", {}, box, ` ${box.value}`)));
  const node = el("div", { class: "filters", role: "search" },
    field("Search", controls.q), field("Show", controls.show), field("Certainty", controls.certainty),
    columns.length > 0 && [field("Column", controls.column), valueField, also], applied);

  function show(route) {
    shown = route;
    for (const box of boxes) box.checked = route.also.split("\n").includes(box.value);
    for (const [name, control] of Object.entries(controls)) {
      if (timer === null && control.value !== route[name]) control.value = route[name];
    }
    valueField.hidden = !route.column;
    const isFiltered = Object.keys(queryOf(route)).some((name) => name in CLEARED && name !== "page" && route[name] !== CLEARED[name]);
    const clear = (changes) => () => {
      go(changes);
      controls.q.focus();
    };
    refill(applied,
      route.first && button(`${spanName(+route.first, +route.last)} ✕`, clear({ first: "", last: "", page: 0 }),
        { class: "chip", title: "Show all years", "data-key": "years" }),
      route.exchange && button("One exchange ✕", clear({ exchange: "", page: 0 }), { class: "chip", "data-key": "exchange" }),
      isFiltered && button("Clear the filters", clear(CLEARED), { class: "plain", "data-key": "clear" }));
  }
  return { node, show };
}

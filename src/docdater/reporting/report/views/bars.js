// Bar charts, whose bars may be buttons that the arrow keys move between.
import { el } from "./dom.js";
import { spanName, yearName } from "./names.js";

const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];
const MOST_BINS = 130;
const MOST_TICKS = 8;

// Runs of years, few enough to draw. Each knows its places in `years`, and some have a tick.
export function yearBins(years) {
  const size = STEPS.find((step) => years.length / step <= MOST_BINS);
  const every = STEPS.find((step) => step % size === 0 && years.length / step <= MOST_TICKS);
  const bins = new Map();
  years.forEach((year, place) => {
    const key = Math.floor(year / size);
    if (!bins.has(key)) bins.set(key, { first: year, places: [] });
    const bin = Object.assign(bins.get(key), { last: year, name: spanName(bins.get(key).first, year) });
    bin.places.push(place);
    if (year % every === 0) bin.tick = yearName(year);
  });
  return [...bins.values()];
}

export const binSum = (bin, values) => bin.places.reduce((sum, place) => sum + values[place], 0);

function moveFocus(event) {
  const all = [...event.currentTarget.querySelectorAll("button")];
  const at = all.indexOf(event.target);
  const next = all[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

// Each item is { label, parts: [[value, kind]], tick, caption, chosen, pick, key }.
export function barChart(description, items, { small = false } = {}) {
  const peak = Math.max(...items.flatMap((item) => item.parts.map(([value]) => value)), 1e-12);
  const pickable = items.filter((item) => item.pick);
  const tallest = (some) => some.reduce((a, b) => (b.parts[0][0] > a.parts[0][0] ? b : a), some[0]);
  const entry = pickable.find((item) => item.chosen) ?? tallest(pickable);
  const top = tallest(items);
  const tied = items.filter((item) => item !== top && item.parts[0][0] > top.parts[0][0] * 0.99999).length;
  const usual = `${tied ? `One of the ${tied + 1} tallest bars` : "The tallest bar"} is ${top.label}`;
  const readout = el("p", { class: "note readout", "aria-hidden": "true" }, usual);
  const bar = (item) => {
    const tell = () => { readout.textContent = item.label; };
    const asButton = item.pick && {
      type: "button", "aria-label": item.label, tabindex: item === entry ? 0 : -1,
      "data-key": `bar ${item.key}`, onclick: item.pick, onfocus: tell,
    };
    return el(item.pick ? "button" : "span",
      { class: `bar${item.chosen ? " chosen" : ""}`, onpointerenter: tell, ...asButton },
      item.parts.map(([value, kind], n) =>
        el("span", { class: kind, "--height": value / peak, "data-caption": n === 0 && item.caption })));
  };
  const ticks = items.map((item, n) => item.tick
    && el("span", { "--at": (n + 0.5) / items.length }, item.tick));
  return el("div", { class: `chart${small ? " small" : ""}${items.length > 130 ? " dense" : ""}` },
    el("div", {
      class: "bars", role: pickable.length ? "group" : "img", "aria-label": `${description}. ${usual}`,
      onkeydown: moveFocus, onpointerleave: () => { readout.textContent = usual; },
    }, items.map(bar)),
    el("div", { class: "ticks", "aria-hidden": "true" }, ticks),
    !small && readout);
}

export const chartKey = (...entries) => el("p", { class: "note keys" },
  entries.filter(Boolean).map(([kind, text]) => el("span", {}, el("span", { class: `key ${kind}` }), ` ${text}`)));

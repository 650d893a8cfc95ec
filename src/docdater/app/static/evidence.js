// Each source's own curve and reason, with a switch.
import { barChart, binSum, yearBins } from "./views/bars.js";
import { checkbox, el, note } from "./views/dom.js";
import { percent } from "./views/names.js";

const TITLES = { fact: "facts and bounds", "lack of a year": "that it bears no year" };

const isFlat = (curve) => Math.min(...curve) > 0.97 * Math.max(...curve);

export function evidence(entry, frame, toggle) {
  if (!entry.sources) return null;
  const bins = yearBins(entry.axis?.years ?? frame.years);
  const row = ({ name, on, curve, remarks }) => {
    const title = TITLES[name] ?? name;
    const items = bins.map((bin) => ({
      tick: bin.tick, label: `${bin.name}: ${percent(binSum(bin, curve))}`,
      parts: [[binSum(bin, curve), on ? "ours" : "training"]],
    }));
    return el("li", { class: "source" },
      checkbox(title, { checked: on, "data-key": `source ${name}`, onchange: (event) => toggle(name, event.target.checked) }),
      isFlat(curve) ? note("By itself it favours no year.") : barChart(`The years by ${title} alone`, items, { small: true }),
      el("div", { class: "remarks" },
        remarks.map(({ text, against }) => el("p", {}, against && el("strong", {}, "Against: "), text)),
        !on && note("Switched off.")));
  };
  return [
    el("h2", {}, "Evidence"),
    note("Each curve shows one source by itself. Switch a source off to see the answer without it."),
    el("ul", { class: "evidence" }, entry.sources.map(row)),
  ];
}

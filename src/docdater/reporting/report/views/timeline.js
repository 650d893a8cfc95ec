// The collection over time. A bar filters the table to its years.
import { barChart, binSum, chartKey, yearBins } from "./bars.js";
import { counted, numeral } from "./names.js";
import { go } from "./route.js";

function yearsBetween(known) {
  const first = Math.min(...known);
  const every = Array.from({ length: Math.max(...known) - first + 1 }, (_, n) => first + n);
  return every.filter((year) => year !== 0);
}

export function timeline(frame, byYear, route, legend) {
  const counts = new Map(byYear);
  const learnt = new Map(frame.years?.map((year, n) => [year, frame.training[n]]));
  if (!counts.size && !learnt.size) return [];
  const years = yearsBetween([...counts.keys(), ...learnt.keys()]);
  const [here, trained] = [counts, learnt].map((map) => years.map((year) => map.get(year) ?? 0));
  // A filter can leave so few documents that they would vanish beside those learnt from.
  const share = Math.max(...here) / Math.max(...trained);
  const scale = share > 0 && share < 0.5 ? share : 1;
  const items = yearBins(years).map((bin) => {
    const chosen = route.first !== "" && +route.first <= bin.first && bin.last <= +route.last;
    const [first, last] = chosen ? ["", ""] : [bin.first, bin.last];
    const label = `${bin.name}: ${counted(binSum(bin, here), "document")}`;
    return {
      key: bin.name, tick: bin.tick, chosen,
      label: learnt.size ? `${label}; ${numeral(binSum(bin, trained))} learnt from` : label,
      parts: [[binSum(bin, here), "ours"], ...(learnt.size ? [[scale * binSum(bin, trained), "training"]] : [])],
      pick: () => go({ first, last, page: 0 }),
    };
  });
  return [
    chartKey(["ours", legend],
      learnt.size > 0 && ["training", `dated documents that the model learnt from${scale < 1 ? ", scaled down" : ""}`]),
    barChart("Documents by year; choose a bar to list its documents", items),
  ];
}

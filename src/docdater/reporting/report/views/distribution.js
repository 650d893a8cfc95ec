// How likely each time is, zooming from runs of years to the days of a month.
import { barChart, binSum, yearBins } from "./bars.js";
import { button, el, fill, note } from "./dom.js";
import { MONTHS, percent, yearName } from "./names.js";

const MONTH_LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const PLACES = MONTH_LENGTHS.flatMap((length, month) => Array.from({ length }, (_, n) => ({ month, day: n + 1 })));

const finely = (share) => (share < 0.1 ? `${+(share * 100).toPrecision(2)}%` : percent(share));

// A zoom has a name and gives the items of a chart.
function yearsZoom(entry, years, chances, name, zoomTo) {
  const deeper = (bin) => {
    if (bin.first !== bin.last) {
      const [some, own] = [years, chances].map((values) => bin.places.map((place) => values[place]));
      return () => zoomTo(yearsZoom(entry, some, own, bin.name, zoomTo));
    }
    return entry.days?.[bin.first] && (() => zoomTo(daysZoom(entry, bin.first, null, zoomTo)));
  };
  const items = yearBins(years).map((bin) => ({
    key: bin.name, tick: bin.tick, pick: deeper(bin), label: `${bin.name}: ${finely(binSum(bin, chances))}`,
    parts: [[binSum(bin, chances), entry.earliest <= bin.last && bin.first <= entry.latest ? "ours" : "pale"]],
  }));
  return { name, items, legend: "The range is dark." };
}

function daysZoom(entry, year, onlyMonth, zoomTo) {
  const isYear = onlyMonth === null;
  const items = PLACES.map(({ month, day }, place) => {
    const chance = entry.days[year][place];
    return chance !== null && (isYear || month === onlyMonth) && {
      key: place, label: `${day} ${MONTHS[month]} ${yearName(year)}: ${finely(chance)}`, parts: [[chance, "ours"]],
      tick: isYear ? day === 15 && MONTHS[month].slice(0, 3) : day % 5 === 0 && `${day}`,
      pick: isYear && (() => zoomTo(daysZoom(entry, year, month, zoomTo))),
    };
  });
  return { name: isYear ? yearName(year) : `${MONTHS[onlyMonth]} ${yearName(year)}`, items: items.filter(Boolean) };
}

export function distribution(entry, frame, tag) {
  if (!(entry.axis ?? entry.distribution)) return null;
  const drawn = el("div", { class: "distribution" });
  const path = [];

  function draw(focus) {
    const { name, items, legend } = path.at(-1);
    const out = (depth) => () => {
      path.length = depth + 1;
      draw(true);
    };
    fill(drawn,
      note(path.slice(0, -1).map((zoom, depth) => [button(zoom.name, out(depth), { class: "plain" }), " › "]),
        el("strong", {}, name), ". ", legend, items.some((item) => item.pick) && " Choose a bar to zoom in."),
      barChart(`Chances in ${name}`, items));
    if (focus) (drawn.querySelector(".bar[tabindex='0']") ?? [...drawn.querySelectorAll("button")].at(-1))?.focus();
  }
  const zoomTo = (zoom) => {
    path.push(zoom);
    draw(true);
  };
  path.push(yearsZoom(entry, entry.axis?.years ?? frame.years, entry.axis?.chances ?? entry.distribution, "All years", zoomTo));
  draw(false);
  return [el(tag, {}, "How likely each date is"), drawn];
}

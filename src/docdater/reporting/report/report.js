"use strict";
// Users' text reaches the page only as text nodes, never as markup.

const report = JSON.parse(document.getElementById("content").textContent);
const ROWS_A_PAGE = 25;
const byId = (id) => document.getElementById(id);
const { years } = report;
const positions = new Map(years.map((year, n) => [year, n]));
const level = `${+(report.level * 100).toFixed(1)}%`;
const view = { column: null, direction: 1, page: 0, rows: [], chosen: null };

function element(tag, attributes, ...children) {
  const drawn = ["svg", "rect", "line", "text", "title"].includes(tag);
  const node = document.createElementNS(
    drawn ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter((child) => child !== null && child !== false));
  return node;
}

const note = (...parts) => element("p", { class: "note" }, ...parts);
const signed = (pull) => `${pull > 0 ? "+" : "−"}${Math.abs(pull).toFixed(2)}`;
const yearName = (year) => (year < 0 ? `${-year} BCE` : `${year}`);
const span = (first, last) => `${yearName(first)}–${yearName(last)}${first < 0 && last > 0 ? " CE" : ""}`;
const range = (entry) => (entry.earliest === null ? "" : span(entry.earliest, entry.latest));
const period = (entry) => (entry.period ? span(...report.periods[entry.period]) : "");
const plainText = (entry) => entry.text.map((part) => (Array.isArray(part) ? part[0] : part)).join("");

// Each series is { values, kind(year), label(value) }; they stand side by side within a year.
function barChart(series, width, height, description) {
  const margin = 18, base = height - 18, step = (width - 2 * margin) / years.length;
  const x = (year) => margin + positions.get(year) * step;
  const peak = Math.max(...series.flatMap((one) => one.values), 1e-9);
  const chart = element("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description });
  const barWidth = (0.9 * step) / series.length;
  series.forEach((one, place) => years.forEach((year, n) => {
    const tall = (one.values[n] / peak) * (base - 16);
    chart.append(element("rect",
      { x: x(year) + place * barWidth, y: base - tall, width: barWidth, height: tall, class: one.kind(year) },
      element("title", {}, `${yearName(year)}: ${one.label(one.values[n])}`)));
  }));
  for (const [start] of Object.values(report.periods).slice(1)) {
    chart.append(element("line", { x1: x(start), x2: x(start), y1: 16, y2: base }));
  }
  const every = [1, 2, 5, 10, 20, 50, 100, 200].find((gap) => gap * step >= (years[0] < 0 ? 70 : 44)) ?? 500;
  for (const year of years.filter((year) => year % every === 0)) {
    chart.append(element("text", { x: x(year) + step / 2, y: height - 3 }, yearName(year)));
  }
  chart.append(element("text", { x: margin, y: 11, class: "start" }, `Tallest bar: ${series[0].label(peak)}`));
  return chart;
}

function drawOverview() {
  byId("about").textContent = [
    `${report.documents.length.toLocaleString("en")} documents, dated on ${report.made} by docdater`,
    `${report.version} with the model ${report.model}, which learnt from`,
    `${report.trainedOn.toLocaleString("en")} dated documents.`,
    report.adapted ? "It was adapted to this batch, so each answer depends on the others." : "",
    `No answer falls outside ${span(years[0], years.at(-1))}, even for a text that does.`,
  ].join(" ");
  const estimated = years.map(() => 0);
  for (const entry of report.documents) if (entry.year !== null) estimated[positions.get(entry.year)] += 1;
  const label = (count) => `${Math.round(count)} documents`;
  byId("timeline").append(barChart([
    { values: estimated, kind: () => "ours", label },
    { values: report.training, kind: () => "training", label },
  ], 1300, 130, "Documents per year"));
}

// A number by which ISO dates sort, also those before year 1.
const dayKey = (entry) => (entry.best_date
  ? parseInt(entry.best_date, 10) * 10000 + Number(entry.best_date.slice(-5).replace("-", "")) : "");

const COLUMNS = [
  { name: "Id", show: (entry) => entry.id, key: (entry) => entry.id },
  { name: "Year", show: (entry) => (entry.year ? yearName(entry.year) : period(entry)), key: (entry) => entry.year ?? period(entry) },
  report.byDay && { name: "Best date", show: (entry) => entry.best_date ?? "", key: dayKey },
  { name: `${level} range`, show: range, key: (entry) => (range(entry) ? entry.latest - entry.earliest : "") },
  { name: "Catalogue", show: (entry) => entry.catalogue, key: (entry) => entry.catalogueYear },
  { name: "Warning", show: (entry) => (entry.warning ? "⚠ yes" : ""), key: (entry) => entry.warning },
].filter(Boolean);
const FILTERS = { all: () => true, undated: (entry) => !entry.catalogue, warned: (entry) => entry.warning };

function matches(entry, words) {
  entry.searched ??= [entry.id, entry.year, entry.catalogue, entry.warning,
    ...Object.values(entry.extra), plainText(entry)].join(" ").toLowerCase();
  return words.every((word) => entry.searched.includes(word));
}

function selectRows() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  view.rows = report.documents.filter(FILTERS[byId("filter").value])
    .filter((entry) => !words.length || matches(entry, words));
  if (view.column) {
    const collator = new Intl.Collator("en", { numeric: true }), { key } = view.column;
    const compare = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
    // Empty cells come last in either direction.
    view.rows.sort((a, b) => (key(a) === "") - (key(b) === "") || view.direction * compare(key(a), key(b)));
  }
  turnTo(0);
}

function turnTo(page) {
  view.page = page;
  const start = page * ROWS_A_PAGE, shown = view.rows.slice(start, start + ROWS_A_PAGE);
  document.querySelector("tbody").replaceChildren(...shown.map((entry) => {
    const row = element("tr", { tabindex: 0, class: entry === view.chosen ? "chosen" : "" },
      ...COLUMNS.map((column) => element("td", {}, column.show(entry))));
    row.addEventListener("click", () => choose(entry, row));
    row.addEventListener("keydown", (event) => event.key === "Enter" && choose(entry, row));
    return row;
  }));
  byId("count").textContent = shown.length
    ? `${start + 1}–${start + shown.length} of ${view.rows.length}` : "No document matches";
  byId("previous").disabled = page === 0;
  byId("next").disabled = start + ROWS_A_PAGE >= view.rows.length;
}

function choose(entry, row) {
  document.querySelector("tr.chosen")?.classList.remove("chosen");
  row.classList.add("chosen");
  history.replaceState(null, "", `#${encodeURIComponent(entry.id)}`);
  showDocument(entry);
}

function verdict(entry) {
  const details = [
    range(entry) && `${level} range ${range(entry)}`,
    entry.period && `period ${period(entry)} (${entry.period})`,
    entry.catalogue && `catalogue: ${entry.catalogue}`,
  ].filter(Boolean);
  return element("p", { class: "verdict" }, element("strong", {}, entry.year ? yearName(entry.year) : "No year"),
    ...details.map((detail) => ` · ${detail}`));
}

function days(entry) {
  if (!entry.best_date) return [];
  return [
    element("p", { class: "days" }, "Best date ", element("strong", {}, entry.best_date),
      ` · its year has a chance of ${Math.round(entry.year_chance * 100)}%`,
      ` · ${level} range ${entry.not_before} to ${entry.not_after}`),
    note(`Candidates: ${entry.candidates}`),
    element("p", { class: "reason" }, entry.reason),
  ];
}

function distribution(entry) {
  if (!entry.distribution) return [];
  const kind = (year) => (entry.earliest <= year && year <= entry.latest ? "ours" : "pale");
  return [
    element("h3", {}, "How likely each year is (the range is dark)"),
    barChart([{ values: entry.distribution, kind, label: (share) => `${(share / 10).toFixed(1)}%` }],
      680, 120, "Probability of each year"),
  ];
}

function evidence(entry) {
  const strongest = Math.max(...entry.text.filter(Array.isArray).map(([, pull]) => Math.abs(pull)), 1e-9);
  const highlight = ([word, pull]) => element("mark", {
    class: pull < 0 ? "earlier" : "later",
    style: `--strength: ${0.15 + (0.55 * Math.abs(pull)) / strongest}`,
    title: signed(pull),
  }, word);
  const listed = (side) => entry[side].length > 0 && note(element("mark", { class: side }, `Pull ${side}`),
    `: ${entry[side].map(([word, pull]) => `${word} (${signed(pull)})`).join(", ")}`);
  return [
    element("h3", {}, `Text (${entry.words.toLocaleString("en")} words)`),
    !report.explains && note(`The model ${report.model} cannot say which words it went by; dater can.`),
    listed("earlier"),
    listed("later"),
    element("div", { class: "text" }, ...entry.text.map((part) => (Array.isArray(part) ? highlight(part) : part))),
    entry.cut && note("Only the beginning is shown and searched. The model read all of it."),
  ];
}

function neighbours(entry) {
  if (!entry.nearest.length) return [];
  return [element("h3", {}, "Nearest dated documents"), ...entry.nearest.map(([number, similarity]) => {
    const { id, date, excerpt } = report.references[number];
    return element("div", { class: "neighbour" },
      element("p", {}, element("strong", {}, date), ` · ${id} · similarity ${similarity.toFixed(2)}`),
      note(excerpt));
  })];
}

function showDocument(entry) {
  view.chosen = entry;
  const columns = Object.entries(entry.extra).filter(([, value]) => value);
  byId("detail").replaceChildren(...[
    element("h2", {}, entry.id),
    verdict(entry),
    columns.length > 0 && note(columns.map(([name, value]) => `${name}: ${value}`).join(" · ")),
    entry.warning && element("p", { class: "warning" }, entry.warning),
    ...days(entry),
    ...distribution(entry),
    ...evidence(entry),
    ...neighbours(entry),
  ].filter(Boolean));
}

function drawHeader() {
  for (const column of COLUMNS) {
    const cell = element("th", { scope: "col" }, element("button", {}, column.name));
    cell.addEventListener("click", () => {
      view.direction = view.column === column ? -view.direction : 1;
      view.column = column;
      document.querySelector("th[aria-sort]")?.removeAttribute("aria-sort");
      cell.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
      selectRows();
    });
    document.querySelector("thead tr").append(cell);
  }
}

const linked = () => report.documents.find((entry) => `#${encodeURIComponent(entry.id)}` === location.hash);

drawOverview();
drawHeader();
if (report.documents.length) showDocument(linked() ?? report.documents[0]);
selectRows();
byId("search").addEventListener("input", selectRows);
byId("filter").addEventListener("change", selectRows);
byId("previous").addEventListener("click", () => turnTo(view.page - 1));
byId("next").addEventListener("click", () => turnTo(view.page + 1));
window.addEventListener("hashchange", () => {
  if (linked()) showDocument(linked());
  turnTo(view.page);
});

// The static report: the table beside one document, from values that the page itself holds.
import { bestDate, caveats, documentHeading, reason, verdict } from "./views/answer.js";
import { collection } from "./views/collection.js";
import { distribution } from "./views/distribution.js";
import { button, el, fill, note, warning } from "./views/dom.js";
import { CERTAINTIES } from "./views/filters.js";
import { footnote, related } from "./views/footnote.js";
import { counted, percent, spanName } from "./views/names.js";
import { parallels } from "./views/parallels.js";
import { currentRoute, linkTo } from "./views/route.js";
import { listRows } from "./views/rows.js";
import { answerColumns, flags } from "./views/table.js";
import { textBox, wordEvidence } from "./views/wording.js";

const report = JSON.parse(document.getElementById("content").textContent);
const entries = new Map(report.documents.map((entry) => [entry.id, entry]));
const detail = document.getElementById("detail");

function introduction() {
  const suspects = report.documents.filter((entry) => entry.suspect).length;
  return [
    note(`${counted(entries.size, "document")}, dated on ${report.made} by docdater ${report.version} with the `,
      `model ${report.model}, which learnt from ${counted(report.trainedOn, "dated document")}. `,
      report.adapted && "It was adapted to this batch, so each answer depends on the others."),
    suspects > 0 && warning("The collection contradicts the catalogue in places: ",
      el("a", { href: linkTo({ show: "suspect" }, {}) }, `list ${counted(suspects, "suspect date")}`), "."),
  ];
}

function tableColumns() {
  const columns = answerColumns(report.level);
  const best = { name: "Best date", sort: "best", minor: true, wraps: true, show: (row) => row.best?.name };
  if (report.byDay) columns.splice(2, 0, best);
  return [...columns, { name: "Warning", sort: "warning", show: flags }];
}

function documentView(entry, route) {
  const candidates = entry.candidates.map(({ name, chance }) => `${name} (${percent(chance)})`);
  return [
    documentHeading(entry, "h2"),
    verdict(entry, report),
    bestDate(entry, report),
    caveats(entry),
    candidates.length > 0 && note(`Candidates: ${candidates.join("; ")}.`),
    footnote(entry, (id) => entries.has(id)),
    reason(entry),
    distribution(entry, report, "h3"),
    el("h3", {}, `Text (${counted(entry.words, "word")})`),
    wordEvidence(entry, report),
    textBox(entry, route.q),
    entry.cut && note("Only the beginning is shown, explained and searched. The model read all of it."),
    related(entry.related, "h3", (id) => entries.has(id)),
    parallels(entry.nearest.map(([row]) => report.references[row]), "h3"),
  ];
}

const missing = (id) => [
  el("h2", { tabindex: -1, class: "title" }, "No such document"),
  el("p", {}, `This report has no document with the id “${id}”.`),
];

function returnToTable() {
  (document.querySelector("#documents [aria-current]") ?? document.getElementById("search")).focus();
}

for (const entry of report.documents) {
  entry.periodName = entry.period && spanName(...report.periods[entry.period]);
}
report.columns = [...new Set(report.documents.flatMap((entry) => Object.keys(entry.extra)))];
const documents = collection({
  frame: report,
  list: (route) => listRows(report.documents, route),
  columns: tableColumns(),
  certainties: CERTAINTIES,
  legend: "documents of this report, by estimated year",
  shows: [["all", "All documents"], ["undated", "Undated"], ["vague", "Vaguely dated"],
    ["warned", "With a warning"], ["suspect", "Suspect dates"]],
});
let openId = "";

function showRoute() {
  const route = currentRoute();
  const entry = route.id ? entries.get(route.id) : report.documents[0];
  documents.show(route);
  fill(detail, button("↑ Back to the table", returnToTable, { class: "plain return" }),
    entry ? documentView(entry, route) : route.id && missing(route.id));
  if (route.id && route.id !== openId) {
    const title = detail.querySelector(".title");
    detail.scrollTop = 0;
    const { top } = title.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) detail.scrollIntoView();
    title.focus({ preventScroll: true });
  }
  openId = route.id;
}

fill(document.getElementById("about"), introduction());
document.getElementById("overview").append(documents.overview);
detail.before(documents.listing);
history.scrollRestoration = "manual";
addEventListener("hashchange", showRoute);
showRoute();

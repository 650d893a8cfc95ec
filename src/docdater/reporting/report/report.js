// The static report: the table beside one document, from values that the page itself holds.
import { bestDate, caveats, documentHeading, reason, verdict } from "./views/answer.js";
import { collection } from "./views/collection.js";
import { standingView } from "./views/decision.js";
import { distribution } from "./views/distribution.js";
import { button, el, fill, note, warning } from "./views/dom.js";
import { footnote, related } from "./views/footnote.js";
import { counted, percent, spanName } from "./views/names.js";
import { parallels } from "./views/parallels.js";
import { currentRoute, linkTo } from "./views/route.js";
import { listRows } from "./views/rows.js";
import { chanceChoices, showChoices, useRules } from "./views/rules.js";
import { answerColumns, flags, statusColumn } from "./views/table.js";
import { textBox, textKey, wordEvidence } from "./views/wording.js";

const report = JSON.parse(document.getElementById("content").textContent);
const entries = new Map(report.documents.map((entry) => [entry.id, entry]));
const cited = new Map(report.cited.map((entry) => [entry.id, entry]));
const canOpen = (id) => entries.has(id) || cited.has(id);
const hasDecisions = report.documents.some((entry) => entry.decision);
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
  const [year, ...others] = answerColumns(report.level);
  const best = { name: "Best date", sort: "year", wraps: true, show: (row) => row.best?.name ?? year.show(row) };
  return [report.byDay ? best : year, ...others, hasDecisions ? statusColumn : { name: "Warning", sort: "warning", show: flags }];
}

function documentView(entry, route) {
  const candidates = entry.candidates.map(({ name, chance }) => `${name} (${percent(chance)})`);
  const text = el("div", {}, textBox(entry, route.q));
  return [
    documentHeading(entry, "h2"),
    entry.decision && [standingView(entry.decision), entry.against && warning(`It contradicts the fact ${entry.against}.`),
      footnote(entry.decision, canOpen), el("h3", {}, "The model’s answer")],
    verdict(entry, report),
    bestDate(entry, report),
    caveats(entry),
    candidates.length > 0 && note(`Candidates: ${candidates.join("; ")}.`),
    !entry.decision && footnote(entry, canOpen),
    reason(entry),
    distribution(entry, report, "h3"),
    el("h3", {}, `Text (${counted(entry.words, "word")})`),
    textKey(entry, () => fill(text, textBox(entry, route.q))),
    text,
    entry.cut && note("Only the beginning is shown, explained and searched. The model read all of it."),
    wordEvidence(entry, report),
    related(entry.related, "h3", canOpen),
    parallels(entry.nearest.map(([row]) => report.references[row]), "h3"),
  ];
}

const citedView = (entry, route) => [
  documentHeading(entry, "h2"),
  el("p", {}, el("strong", {}, entry.date || "Undated"), " · It is cited in this report, and has no answer of its own."),
  textBox(entry, route.q),
  entry.cut && note("Only the beginning is shown."),
];

const missing = (id) => [
  el("h2", { tabindex: -1, class: "title" }, "No such document"),
  el("p", {}, `This report has no document with the id “${id}”.`),
];

function returnToTable() {
  (document.querySelector("#documents [aria-current]") ?? document.getElementById("search")).focus();
}

useRules(report.filters);
for (const entry of report.documents) {
  entry.periodName = entry.period && spanName(...report.periods[entry.period]);
}
report.columns = [...new Set(report.documents.flatMap((entry) => Object.keys(entry.extra)))];
const documents = collection({
  frame: report,
  list: (route) => listRows(report.documents, route),
  columns: tableColumns(),
  certainties: chanceChoices(),
  legend: "documents of this report, by estimated year",
  shows: showChoices(["all", "undated", "vague", ...hasDecisions ? ["decided", "accepted"] : [], "warned", "suspect"]),
});
let openId = "";

function showRoute() {
  const route = currentRoute();
  const entry = route.id ? entries.get(route.id) : report.documents[0];
  documents.show(route);
  fill(detail, button("↑ Back to the table", returnToTable, { class: "plain return" }),
    entry && documentView(entry, route),
    !entry && (cited.has(route.id) ? citedView(cited.get(route.id), route) : route.id && missing(route.id)));
  document.body.classList.toggle("one", Boolean(route.id));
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

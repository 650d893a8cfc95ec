// Taking the work out of the project, and merging a colleague's decisions into it.
import { address, get, put } from "./api.js";
import { disagreementView } from "./disagreements.js";
import { draftOf, keepDraft } from "./drafts.js";
import { editorField, editorName } from "./editor.js";
import { runJob } from "./jobs.js";
import { errorBox, reporting, undoable } from "./messages.js";
import { project, refreshStatus } from "./status.js";
import { lines } from "./tables.js";
import { filePicker } from "./uploads.js";
import { button, checkbox, el, fill, note, refill } from "./views/dom.js";
import { counted, numeral } from "./views/names.js";

const EXPORTS = [
  ["copies", "Sources with the decisions", "Copies of the TEI, the EAD and the inventories, in a zip. They differ from "
    + "the originals in the decisions alone, and keep the old dates."],
  ["footnotes", "Footnotes", "A Word document with the footnote of each decided letter, in the order of their days."],
  ["decisions", "Table of decisions", "A CSV file for a colleague to import. Each row has a mark of the text that was decided on."],
  ["report", "Report", "One web page with the decisions, the model’s answers and their evidence, for sharing and citing."],
  ["answers", "The model’s answers", "A workbook with each document’s range, candidates, links and reason. It holds no decision."],
  ["model", "Trained model", "The model with all that your decisions have taught it, for dating other collections."],
];
const FOR_COPIES = {
  relabel: "Reword the dates in TEI headers and titles, so that 23 Nov [1859] becomes 23 Nov [1860]",
  native_columns: "Fill the date columns of AtoM or ArchivesSpace, for importing there",
};
const OUTCOMES = {
  taken: "taken", same: "already here", agrees: "the same date, with its author and note kept", noted: "a note, kept in the history",
  empty: "neither a date nor a note", outranked: "a model’s answer, where a person has decided", settled: "settled before",
};
const SHOWN_ROWS = 500;
const SHOWN_DISAGREEMENTS = 50;

// What an export holds changes with the decisions, the facts and the sources.
const state = () => JSON.stringify(project.status.version.slice(1));

function card([kind, title, text]) {
  const [outcome, error] = [el("div"), errorBox()];
  const ticked = () => Object.fromEntries(boxes.map(({ control }) => [control.name, control.checked]));
  const boxes = Object.entries(kind === "copies" ? FOR_COPIES : {}).map(([name, label]) =>
    checkbox(label, { name, checked: draftOf("copies")?.[name], onchange: () => keepDraft("copies", ticked()) }));
  let made = null;
  const start = reporting(error, async () => {
    made = null;
    const notices = await runJob(outcome, "export", undefined, { kind, ...ticked() });
    const link = el("a", { href: address("exports", { kind }), download: "" }, "Download it again");
    fill(outcome, el("p", { class: "note", role: "status" }, notices.map((line) => `${line} `), link));
    made = state();
    link.click();
  });
  const node = el("section", { class: "card" }, el("div", {}, el("h2", {}, title), note(text), boxes, outcome, error),
    button("Export", start, { class: kind === "copies" && "primary", "aria-label": `Export: ${title}` }));
  return { node, refresh: () => made && made !== state() && fill(outcome, note("The project has changed since. Export it again.")) };
}

function account(rows) {
  const said = (row) => OUTCOMES[row.outcome] ?? "waiting for your choice";
  const counts = new Map();
  for (const row of rows) counts.set(said(row), (counts.get(said(row)) ?? 0) + 1);
  return [
    el("p", {}, `${counted(rows.length, "row")}: ${[...counts].map(([what, count]) => `${numeral(count)} ${what}`).join("; ")}.`),
    el("details", {}, el("summary", {}, "Row by row"),
      lines("Rows", rows.slice(0, SHOWN_ROWS).map((row) => `${row.source} (${row.id}): ${said(row)}`))),
  ];
}

function importing(changed) {
  const [error, outcome] = [errorBox(), el("div", { role: "status" })];
  const take = reporting(error, async ([file]) => {
    const { act, rows } = await put("decisions", { name: file.name, who: editorName() }, file);
    fill(outcome, account(rows));
    if (act) undoable(`Imported ${file.name}.`, act, () => fill(outcome) && changed());
    await changed();
  });
  return el("section", {}, el("h2", {}, "Import decisions"),
    note("A table of up to 100 MB with the columns id and date, and perhaps cert, resp and note. ",
      "Where it disagrees with a decision here, you choose. If a row cannot be read, nothing is imported."),
    el("div", { class: "actions" }, editorField(), filePicker("Choose a table", { id: "table" }, take)), outcome, error);
}

export async function exportPage() {
  const [amounts, unsettled, cards] = [el("p"), el("section"), EXPORTS.map(card)];

  async function refresh() {
    const [{ counts }, { disagreements }] = await Promise.all([refreshStatus(), get("unsettled")]);
    const { decided = 0, accepted = 0, changed, gone } = counts;
    fill(amounts, `There ${decided === 1 ? "is" : "are"} ${counted(decided, "decision")} to export`,
      accepted > 0 && `, and ${counted(accepted, "accepted answer")} marked as the model’s`, ". ",
      changed + gone > 0 && `Withheld, and listed under History: ${numeral(changed + gone)}. `, "Your own files are never changed.");
    refill(unsettled, disagreements.length > 0 && [el("h2", {}, `${counted(disagreements.length, "disagreement")} to settle`),
      disagreements.slice(0, SHOWN_DISAGREEMENTS).map((one) => disagreementView(one, refresh))]);
    for (const one of cards) one.refresh();
  }
  await refresh();
  return {
    node: el("div", { class: "narrow" }, el("h1", { tabindex: -1 }, "Export"), amounts, cards.map((one) => one.node),
      importing(refresh), unsettled),
    refresh,
  };
}

// Taking the work out of the project, and bringing decisions in.
import { address, put } from "./api.js";
import { editorField, editorName } from "./editor.js";
import { runJob } from "./jobs.js";
import { errorBox, reporting, undoable } from "./messages.js";
import { checkbox } from "./reading-form.js";
import { project } from "./status.js";
import { filePicker } from "./uploads.js";
import { button, el, fill, note } from "./views/dom.js";
import { counted, numeral } from "./views/names.js";

const EXPORTS = [
  ["copies", "Sources with the decisions", "Copies of the TEI, the EAD and the inventory, in a zip. They differ from "
    + "the originals in the decisions alone, and keep the old dates."],
  ["decisions", "Table of decisions", "A CSV file with id, date, cert, resp and note."],
  ["answers", "The model’s answers", "A workbook with each document’s range, candidates and reason. It holds no decision.", true],
  ["report", "Report", "One web page with the model’s answers and their evidence, for sharing and citing.", true],
  ["model", "Trained model", "The model with all that your decisions have taught it, for the command line and Python.", true],
];
const FOR_COPIES = {
  relabel: "Reword the dates in TEI headers and titles, as in 23 Nov [1860]",
  native_columns: "Fill the date columns of AtoM or ArchivesSpace, for importing there",
};
const NAMED = 10;

function card([kind, title, text, needsModel]) {
  const outcome = el("div");
  const error = errorBox();
  const boxes = Object.entries(kind === "copies" ? FOR_COPIES : {}).map(([name, label]) => checkbox(label, { name }));
  const start = reporting(error, async () => {
    const ticked = Object.fromEntries(boxes.map(({ control }) => [control.name, control.checked]));
    const notices = await runJob(outcome, "export", undefined, { kind, ...ticked });
    const link = el("a", { href: address("exports", { kind }), download: "" }, "Download it again");
    fill(outcome, el("p", { class: "note", role: "status" }, notices.map((line) => `${line} `), link));
    link.click();
  });
  return el("section", { class: "card" }, el("div", {}, el("h2", {}, title), note(text), boxes, outcome, error),
    button("Export", start, {
      class: kind === "copies" && "primary", "aria-label": `Export: ${title}`, disabled: needsModel && !project.status.model,
    }));
}

function importing() {
  const error = errorBox();
  const outcome = el("p", { role: "status" });
  const replace = checkbox("Replace decisions that differ from the table’s", {});
  const take = reporting(error, async ([file]) => {
    const query = { name: file.name, who: editorName(), replace: replace.control.checked };
    const { act, taken, same, kept } = await put("decisions", query, file);
    const names = `${kept.slice(0, NAMED).join(", ")}${kept.length > NAMED ? " and others" : ""}`;
    fill(outcome, `Imported ${counted(taken, "decision")}. Already the same: ${numeral(same)}.`,
      kept.length > 0 && ` Decided otherwise here, and left so: ${numeral(kept.length)} (${names}).`);
    if (act) undoable(`Imported ${file.name}.`, act, () => fill(outcome));
  });
  return el("section", {}, el("h2", {}, "Import decisions"),
    note("A table of up to 100 MB with the columns id and date, and perhaps cert, resp and note. ",
      "If any row is bad, nothing is imported."),
    replace, el("div", { class: "actions" }, editorField(), filePicker("Choose a table", { id: "table" }, take)),
    outcome, error);
}

export function exportPage() {
  const { decided = 0, accepted = 0 } = project.status.counts;
  return {
    node: el("div", { class: "narrow" }, el("h1", { tabindex: -1 }, "Export"),
      el("p", {}, `There ${decided === 1 ? "is" : "are"} ${counted(decided, "decision")} to export`,
        accepted > 0 && `, and ${counted(accepted, "accepted answer")} marked as the model’s`,
        ". Your own files are never changed."),
      EXPORTS.map(card), importing()),
  };
}

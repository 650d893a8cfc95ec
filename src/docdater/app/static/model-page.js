// Choosing the evidence, and training.
import { get } from "./api.js";
import { draftOf, keepDraft } from "./drafts.js";
import { resumeJob, runJob } from "./jobs.js";
import { errorBox, reporting } from "./messages.js";
import { plainTable } from "./tables.js";
import { pageLink, project } from "./status.js";
import { trustView } from "./trust.js";
import { choice, el, field, note } from "./views/dom.js";
import { numeral } from "./views/names.js";

const USES = [["", "Not used"], ["clues", "Holds a date"], ["use", "Evidence"]];
const FOOTNOTES = [["", "That of the texts, or English"], ["en", "English"], ["de", "German"], ["fr", "French"], ["it", "Italian"]];

function columnRow(column, chosen) {
  const now = ["use", "clues"].find((kind) => chosen[kind].includes(column.name)) ?? "";
  return [
    column.name,
    choice(USES, now, { "aria-label": `Use of ${column.name}`, "data-column": column.name }),
    el("span", { class: "note opening" }, `${numeral(column.distinct)} different: ${column.examples.join(" · ")}`),
  ];
}

function trainingChoices(form) {
  const data = new FormData(form);
  const columns = (use) =>
    [...form.querySelectorAll("[data-column]")].filter((one) => one.value === use).map((one) => one.dataset.column);
  const years = [data.get("first"), data.get("last")];
  return {
    footnote_language: data.get("footnote_language") || null,
    language: data.get("language"), use: columns("use"), clues: columns("clues"),
    years: years.some(Boolean) ? years.map((year) => (year ? +year : null)) : null,
  };
}

export async function modelPage({ reload }) {
  const { read, training, trust } = await get("setup");
  const title = el("h1", { tabindex: -1 }, "Model");
  if (!read) return { node: [title, el("p", {}, "There are no documents yet. ", pageLink("sources", "Add sources"), " first.")] };
  const chosen = draftOf("training") ?? training ?? { language: "en", use: [], clues: [], ...read.found, years: null };
  const columns = read.columns.filter((column) => !column.isDate);
  const progress = el("div");
  const error = errorBox();
  const year = (name, label, value) =>
    field(label, el("input", { name, type: "number", value, placeholder: "as the dates show" }), "One of the two is enough. Negative is BCE");
  const train = reporting(error, async () => {
    await runJob(progress, "train", trainingChoices(form));
    keepDraft("training", null);
    reload();
  });
  const form = el("form", { onsubmit: train, oninput: () => keepDraft("training", trainingChoices(form)) },
    el("h2", {}, trust ? "Train it again" : "What to learn from"),
    el("p", {}, "The wording, datelines, addresses and parallels are always weighed. A text that bears its full date ",
      "teaches the others, so no catalogue is needed.",
      columns.length > 0 && " Add columns such as the correspondent or the box as evidence, and columns such as a postmark as dates."),
    columns.length > 0 && plainTable("Columns", ["Column", "Use", "Values"], columns.map((one) => columnRow(one, chosen))),
    el("div", { class: "fields" },
      field("Language", el("input", { name: "language", value: chosen.language, required: true }), "Such as en, de, it or la"),
      year("first", "First possible year", chosen.years?.[0]), year("last", "Last possible year", chosen.years?.[1]),
      field("Language of the footnotes", choice(FOOTNOTES, chosen.footnote_language ?? "", { name: "footnote_language" }))),
    trust && note("The model follows your decisions by itself. Train it again only to change these choices."),
    el("p", { class: "actions" }, el("button", { class: !trust && "primary" }, "Train")), progress, error);
  const running = resumeJob(progress, "train");
  if (running) reporting(error, () => running.then(reload))();
  const { model } = project.status;
  return {
    node: el("div", { class: "narrow" }, title,
      trust ? trustView(trust) : note("The model is learning with the choices below. Its figures will appear here."), form),
    refresh: () => project.status.model !== model && !form.contains(document.activeElement) && reload(),
  };
}

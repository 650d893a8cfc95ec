// Adding and removing sources, and reading them.
import { askHowToAdd } from "./addition.js";
import { get, post, remove } from "./api.js";
import { draftOf, keepDraft } from "./drafts.js";
import { resumeJob, runJob } from "./jobs.js";
import { errorBox, reporting } from "./messages.js";
import { readingChoices, readingFields } from "./reading-form.js";
import { questionView, readingSummary } from "./reading-summary.js";
import { project, refreshStatus } from "./status.js";
import { lines } from "./tables.js";
import { dropZone, filePicker, megabytes, upload } from "./uploads.js";
import { button, el, field, fill, note } from "./views/dom.js";
import { counted, numeral } from "./views/names.js";

const limitsNote = ({ file, unpacked, zipFiles }) => note(
  "TEI, text, Word, PDF, OCR output and scans; spreadsheets, CSV or EAD for an inventory. They are copied into ",
  `the project. A file may have ${megabytes(file)}, and a zip may unpack to `,
  `${megabytes(unpacked)} in ${numeral(zipFiles)} files.`);

// `removing(name)` gives the button that removes a file or a folder.
function sourceView({ name, files, folder }, removing) {
  const list = el("div");
  const search = el("input", { type: "search", oninput: show });
  async function show() {
    const q = search.value;
    const found = await get("sources", { name, q });
    if (q !== search.value) return;
    fill(list, lines(`Files of ${name}`, found.files.map((file) => [file, " ", removing(file)])),
      found.total > found.files.length && note(`And ${numeral(found.total - found.files.length)} more.`));
  }
  return el("li", {}, el("strong", {}, name), " ", removing(name),
    folder && el("details", { ontoggle: show }, el("summary", {}, counted(files, "file")), field("Find a file", search), list));
}

export async function sourcesPage() {
  const [progress, error, adding, rest] = [el("div"), errorBox(), el("div"), el("div")];
  // Whether the work fails or not, the page then shows what the project holds.
  const doing = (work) => reporting(error, (given) => work(given).finally(draw));
  const read = (choices) => {
    keepDraft("reading", null);
    return runJob(progress, "read", choices);
  };

  async function draw() {
    const [setup] = await Promise.all([get("setup"), refreshStatus()]);
    const { sources, offered, limits, lastChange } = setup;
    const add = doing(async (files) => {
      const batch = `batches/${await upload(files, limits, progress)}`;
      const how = await askHowToAdd(await get(batch));
      if (!how) return remove(batch);
      await post(batch, how);
      return read();
    });
    const removing = (name) => button("Remove", doing(() => remove("sources", { name }).then(() => read())),
      { class: "plain", "aria-label": `Remove ${name}` });
    const form = offered && sources.length > 0 && el("form",
      { onsubmit: doing(async () => read(readingChoices(form))), oninput: () => keepDraft("reading", readingChoices(form)) },
      el("h2", {}, "How to read them"), readingFields(offered.tables, draftOf("reading") ?? offered.choices, setup.controls),
      el("p", { class: "actions" }, el("button", {}, "Read again")));
    const answered = (options) => doing(() => read({ ...offered.choices, options: { ...offered.choices.options, ...options } }));
    const dismissed = draftOf("dismissed") ?? [];
    const dismiss = (text) => doing(async () => keepDraft("dismissed", [...dismissed, text]));
    const asked = (setup.questions ?? []).filter(({ text }) => !dismissed.includes(text));
    fill(adding,
      dropZone(add,
        el("p", {}, el("strong", {}, "Drop files, a folder or a zip here")),
        el("p", { class: "actions" },
          filePicker("Add files or a zip", { multiple: true, id: "files" }, add),
          filePicker("Add a folder", { webkitdirectory: true, id: "folder" }, add),
          (project.status.unread.length > 0 || (sources.length > 0 && !offered)) && button("Read them now", doing(() => read()), { class: "primary" })),
        limitsNote(limits)),
      !sources.length && el("div", { class: "card" },
        el("div", {}, el("h2", {}, "Or try it first"),
          note("The sample has 600 passages of speeches, with an inventory that dates them exactly, vaguely or not at all.")),
        button("Start from the sample", doing(() => runJob(progress, "sample")), { class: "primary" })),
      sources.length > 0 && el("ul", { class: "lines sources", "aria-label": "Sources" }, sources.map((one) => sourceView(one, removing))),
      lastChange && note(`Last change: ${lastChange}. `,
        button("Undo it", doing(() => post("sources/undo").then(() => read())), { class: "plain" })));
    fill(rest, asked.map((question) => questionView(question, answered, dismiss)), setup.read && readingSummary(setup.read), form);
  }
  await draw();
  const running = resumeJob(progress, "read", "sample");
  if (running) doing(() => running)();
  return {
    node: el("div", { class: "narrow" }, el("h1", { tabindex: -1 }, "Sources"),
      el("p", {}, "Bring the whole collection, dated and undated. docdater learns from the dated part, and proposes ",
        "dates for the rest. Nothing leaves this machine."),
      adding, progress, error, rest),
  };
}

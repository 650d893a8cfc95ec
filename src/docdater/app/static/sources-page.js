// Adding sources, and reading them.
import { get, Refusal, remove } from "./api.js";
import { resumeJob, runJob } from "./jobs.js";
import { errorBox, reporting } from "./messages.js";
import { readingChoices, readingFields } from "./reading-form.js";
import { readingSummary } from "./reading-summary.js";
import { dropZone, filePicker, megabytes, upload } from "./uploads.js";
import { button, el, fill, note } from "./views/dom.js";
import { counted, numeral } from "./views/names.js";

const limitsNote = ({ file, unpacked, zipFiles }) => note(
  "TEI, text, Word, PDF, OCR output and scans; spreadsheets, CSV or EAD for an inventory. They are copied into ",
  `the project, and replace any of the same name. A file may have ${megabytes(file)}, and a zip may unpack to `,
  `${megabytes(unpacked)} in ${numeral(zipFiles)} files.`);

function chosenIn(form) {
  const { inventories, ...choices } = readingChoices(form);
  if (inventories.length > 1) throw new Refusal("Only one table can be the inventory. Choose another use for the rest.");
  return { ...choices, inventory: inventories[0] ?? null };
}

export async function sourcesPage() {
  const progress = el("div");
  const error = errorBox();
  const adding = el("div");
  const rest = el("div");
  // Whether the work fails or not, the page then shows what the project holds.
  const doing = (work) => reporting(error, (given) => work(given).finally(draw));

  async function draw() {
    const setup = await get("setup");
    const { sources, offered, read, limits } = setup;
    const add = doing(async (files) => {
      await upload(files, limits, progress);
      await runJob(progress, "read");
    });
    const drop = (name) => doing(async () => {
      if (!confirm(`Remove the project’s copy of ${name}? Your own files and your decisions stay.`)) return;
      await remove("sources", { name });
      if (sources.length > 1) await runJob(progress, "read");
    });
    const source = ({ name, files, folder }) => el("li", {}, el("strong", {}, name),
      folder && ` · ${counted(files, "file")}`, " ",
      button("Remove", drop(name), { class: "plain", "aria-label": `Remove ${name}` }));
    const form = offered && sources.length > 0 && el("form",
      { onsubmit: doing(async () => runJob(progress, "read", chosenIn(form))) },
      el("h2", {}, "How to read them"), readingFields(offered),
      el("p", { class: "actions" }, el("button", {}, "Read again")));
    fill(adding,
      dropZone(add,
        el("p", {}, el("strong", {}, "Drop files, a folder or a zip here")),
        el("p", { class: "actions" },
          filePicker("Add files or a zip", { multiple: true, id: "files" }, add),
          filePicker("Add a folder", { webkitdirectory: true, id: "folder" }, add),
          sources.length > 0 && !offered && button("Read them", doing(() => runJob(progress, "read")))),
        limitsNote(limits)),
      !sources.length && el("div", { class: "card" },
        el("div", {}, el("h2", {}, "Or try it first"),
          note("The sample has 600 passages of speeches, with an inventory that dates them exactly, vaguely or not at all.")),
        button("Start from the sample", doing(() => runJob(progress, "sample")), { class: "primary" })),
      sources.length > 0 && el("ul", { class: "lines sources", "aria-label": "Sources" }, sources.map(source)));
    fill(rest, read && readingSummary(read), form);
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

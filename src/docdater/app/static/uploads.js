// Bringing files, a folder or a zip into the project.
import { put, Refusal, remove } from "./api.js";
import { progressPanel } from "./jobs.js";
import { button, el, fill } from "./views/dom.js";
import { numeral } from "./views/names.js";

const AT_ONCE = 4;

const dropped = new WeakMap();
const nameOf = (file) => dropped.get(file) || file.webkitRelativePath || file.name;
const isHidden = (file) => /(^|\/)(\.|~\$)/.test(nameOf(file));

export const megabytes = (bytes) => `${numeral(bytes / 1e6)} MB`;

export function filePicker(label, attributes, take) {
  const input = el("input", {
    type: "file", hidden: true, ...attributes,
    onchange: () => {
      const files = [...input.files];
      input.value = "";
      if (files.length) take(files);
    },
  });
  return [button(label, () => input.click()), input];
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => { entry.file(resolve, reject); });
    dropped.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const reader = entry.createReader();
  const found = [];
  // A folder's entries come in batches, the last of which is empty.
  for (;;) {
    const batch = await new Promise((resolve, reject) => { reader.readEntries(resolve, reject); });
    if (!batch.length) return found.flat();
    found.push(...await Promise.all(batch.map(filesIn)));
  }
}

export function dropZone(take, ...children) {
  const zone = el("div", {
    class: "drop",
    ondragover: (event) => {
      event.preventDefault();
      zone.classList.add("over");
    },
    ondragleave: () => zone.classList.remove("over"),
    ondrop: async (event) => {
      event.preventDefault();
      zone.classList.remove("over");
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      const files = await Promise.all(items.map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry ? filesIn(entry) : item.getAsFile();
      }));
      if (files.flat().length) take(files.flat());
    },
  }, children);
  return zone;
}

// The files wait as one batch, whose name is the result.
export async function upload(chosen, limits, box) {
  const batch = crypto.randomUUID();
  const waiting = chosen.filter((file) => !isHidden(file));
  const large = waiting.find((file) => file.size > limits.file);
  if (large) {
    throw new Refusal(`${nameOf(large)} is ${megabytes(large.size)}, past the limit of ${megabytes(limits.file)} `
      + "for one file. Split it, or add its folder instead.");
  }
  const total = waiting.length;
  let done = 0;
  let failure = null;
  const show = progressPanel(box, () => { failure = new Refusal("Cancelled. Nothing was added."); });
  async function send() {
    while (waiting.length && !failure) {
      show({ step: "Adding files", done, total });
      const file = waiting.shift();
      await put("sources", { name: nameOf(file), batch }, file).catch((error) => { failure = error; });
      done += 1;
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, send));
  fill(box);
  if (!failure) return batch;
  await remove(`batches/${batch}`);
  throw failure;
}

// Saying what a batch of files would replace, and asking how it is to be added.
import { lines } from "./tables.js";
import { button, el, note } from "./views/dom.js";
import { counted, listed } from "./views/names.js";

// The promise of the choice, or of `null` if nothing is to be added. Without a doubt, nothing is asked.
export function askHowToAdd({ new: fresh, replaced, replacedCount, mended, unlike, sample }) {
  if (!(replacedCount || mended.length || sample)) return Promise.resolve({});
  return new Promise((resolve) => {
    let chosen = null;
    const answer = (label, choice, isUsual) => button(label, () => {
      chosen = choice;
      dialog.close();
    }, { class: isUsual && "primary", autofocus: isUsual });
    const onclose = () => {
      dialog.remove();
      resolve(chosen);
    };
    const replaces = replacedCount > 0 || mended.length > 0;
    const dialog = el("dialog", { "aria-labelledby": "addition-title", onclose },
      el("h2", { id: "addition-title" }, "Before these are added"),
      el("p", {}, `${counted(fresh, "new file")}.`),
      replacedCount > 0 && [el("p", {}, `${counted(replacedCount, "file")} of the same name would be replaced:`), lines("Files to replace", replaced)],
      unlike.length > 0 && el("p", {}, `${listed(unlike)} has no row in common with its namesake, so it seems to be another batch’s.`),
      mended.map(({ name, like }) => el("p", {}, `${name} has most of the rows of ${like}. Is it the mended sheet?`)),
      sample && el("p", {}, "The sample will be removed, so that it does not mix with your own documents."),
      note("Decisions stay with their texts, and you can undo this."),
      el("p", { class: "actions" },
        answer(replaces ? "Replace" : "Add them", { replacing: mended.map((one) => one.like) }, !unlike.length),
        replaces && answer("Keep both", { beside: true }, unlike.length > 0), answer("Cancel", null, false)));
    document.querySelector("main").append(dialog);
    dialog.showModal();
  });
}

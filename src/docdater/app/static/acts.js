// Steps of the history in words, and undoing them.
import { post } from "./api.js";
import { button } from "./views/dom.js";

export const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function described({ kind, name, cert }) {
  if (kind === "postponed") return "Put off";
  const verb = { decided: "Decided", kept: "Kept the catalogue’s", accepted: "Accepted the model’s" }[kind];
  return `${verb} ${name}${cert && ` (${cert})`}`;
}

export const undoButton = (act, undone, label, after) => button(undone ? "Redo" : "Undo", async () => {
  await post(`history/${act}`, undefined, { undone: !undone });
  await after();
}, { class: "plain", "aria-label": `${undone ? "Redo" : "Undo"}: ${label}`, "data-key": `act ${act}` });

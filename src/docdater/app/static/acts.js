// Undoing a step of the history, or its part in one document.
import { post } from "./api.js";
import { button } from "./views/dom.js";

export const undoButton = (act, undone, label, after, id) => button(undone ? "Redo" : "Undo", async () => {
  await post(`history/${act}`, undefined, { undone: !undone, ...id !== undefined && { id } });
  await after();
}, { class: "plain", "aria-label": `${undone ? "Redo" : "Undo"}: ${label}`, "data-key": `act ${act} ${id}` });

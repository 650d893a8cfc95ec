// Saying what happened: beside a control, or at the foot of the page with a way to undo it.
import { post, Refusal } from "./api.js";
import { button, el, fill } from "./views/dom.js";

const toastBox = document.getElementById("toast");

export function toast(text, ...controls) {
  fill(toastBox, el("span", {}, text), controls,
    button("✕", clearToast, { "aria-label": "Dismiss", class: "plain" }));
}

export const clearToast = () => fill(toastBox);

// `after` shows the state that the undoing has restored.
export function undoable(text, act, after, among = "history") {
  toast(text, act && button("Undo", async () => {
    await post(`${among}/${act}`, undefined, { undone: true });
    toast("Undone.");
    after();
  }));
}

export const errorBox = () => el("p", { class: "error", role: "alert" });

// A handler that puts a refusal into `box`, and ignores a second press while it is at work.
export function reporting(box, work) {
  let busy = false;
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (busy) return;
    busy = true;
    fill(box);
    try {
      await work(event);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(box, error.message).scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
    }
  };
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

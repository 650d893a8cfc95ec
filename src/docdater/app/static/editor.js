// The editor's name, which the browser remembers.
import { el, field } from "./views/dom.js";

const KEY = "docdater editor";

export const editorName = () => localStorage.getItem(KEY) ?? "";

export const editorField = () => field("Your name", el("input", {
  name: "resp", value: editorName(), required: true, maxlength: 200, autocomplete: "name",
  oninput: (event) => localStorage.setItem(KEY, event.target.value),
}));

// The editor's name, which the project remembers.
import { draftOf, keepDraft } from "./drafts.js";
import { el, field } from "./views/dom.js";

export const editorName = () => draftOf("editor") ?? localStorage.getItem("docdater editor") ?? "";

export const editorField = () => field("Your name", el("input", {
  name: "resp", value: editorName(), required: true, maxlength: 200, autocomplete: "name",
  oninput: (event) => keepDraft("editor", event.target.value),
}));

// Adding and removing the facts and bounds that confine a document's date.
import { post, remove } from "./api.js";
import { keepDraft, remembered } from "./drafts.js";
import { errorBox, reporting, undoable } from "./messages.js";
import { button, choice, el, field, fill } from "./views/dom.js";
import { counted } from "./views/names.js";
import { linkTo } from "./views/route.js";

const subject = ({ field: name, value }, id) => {
  if (name === "id") return value === id ? "This document" : value;
  return name === "text" ? `Texts with “${value}”` : `Documents with “${value}” as ${name}`;
};

export const addedFact = ({ step, documents }, after) => undoable(
  documents ? `The fact bears on ${counted(documents, "document")}.` : "The fact is stored, but bears on no document. Check its words.",
  step, after, "steps");

export function factsPanel(first, changed) {
  const error = errorBox();
  const list = el("ul", { class: "lines facts" });
  const columns = Object.keys(first.extra).filter((name) => first.extra[name]);
  const value = el("input", { name: "value", required: true, value: first.id });
  const valueField = Object.assign(field("These words", value), { hidden: true });
  const about = choice([["id", "This document"], ["text", "Every text with…"],
    ...columns.map((name) => [name, `Every document with this ${name}`])], "id", {
    name: "field",
    onchange: () => {
      value.value = { id: first.id, text: "" }[about.value] ?? first.extra[about.value].split(";")[0];
      valueField.hidden = about.value === "id";
    },
  });
  const add = reporting(error, async () => {
    addedFact(await post("facts", Object.fromEntries(new FormData(form))), changed);
    keepDraft(`fact ${first.digest} ${first.id}`, null);
    form.elements.date.value = "";
    await changed();
  });
  const drop = (fact) => reporting(error, async () => {
    undoable("The fact is removed.", (await remove(`facts/${fact.number}`)).step, changed, "steps");
    await changed();
    about.focus();
  });
  const form = el("form", { id: "fact", class: "fields", onsubmit: add },
    field("About", about), valueField,
    field("Can only date from", el("input", { name: "date", required: true, maxlength: 200, placeholder: "post 1859; answers ID" })),
    field("Who says so", el("input", { name: "source", maxlength: 200 })), el("button", {}, "Add the fact"));
  remembered(`fact ${first.digest} ${first.id}`, form);
  valueField.hidden = about.value === "id";

  function show({ facts }) {
    fill(list, facts.map((fact) => {
      const said = `${subject(fact, first.id)}: ${fact.date}${fact.source && ` (${fact.source})`}`;
      const other = fact.value === first.id ? fact.other : fact.other && fact.value;
      return el("li", {}, other ? el("a", { href: linkTo({ id: other }) }, said) : said, " ", button("Remove", drop(fact), { class: "plain", "aria-label": `Remove ${said}` }));
    }));
    list.hidden = !facts.length;
  }
  show(first);
  return { node: [el("h2", {}, "Facts and bounds"), list, form, error], show };
}

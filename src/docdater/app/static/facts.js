// Adding and removing the facts and bounds that confine a document's date.
import { post, remove } from "./api.js";
import { errorBox, reporting } from "./messages.js";
import { button, choice, el, field, fill } from "./views/dom.js";

const subject = ({ field: name, value }, id) => {
  if (name === "id") return value === id ? "This document" : value;
  return name === "text" ? `Texts with “${value}”` : `Documents with “${value}” as ${name}`;
};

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
    await post("facts", Object.fromEntries(new FormData(form)));
    form.elements.date.value = "";
    await changed();
  });
  const drop = (fact) => reporting(error, async () => {
    await remove(`facts/${fact.number}`);
    await changed();
    about.focus();
  });
  const form = el("form", { id: "fact", class: "fields", onsubmit: add },
    field("About", about), valueField,
    field("Can only date from", el("input", { name: "date", required: true, maxlength: 200, placeholder: "post 1859; after ID" })),
    field("Who says so", el("input", { name: "source", maxlength: 200 })), el("button", {}, "Add the fact"));

  function show({ facts }) {
    fill(list, facts.map((fact) => {
      const said = `${subject(fact, first.id)}: ${fact.date}${fact.source && ` (${fact.source})`}`;
      return el("li", {}, said, " ", button("Remove", drop(fact), { class: "plain", "aria-label": `Remove ${said}` }));
    }));
    list.hidden = !facts.length;
  }
  show(first);
  return { node: [el("h2", {}, "Facts and bounds"), list, form, error], show };
}

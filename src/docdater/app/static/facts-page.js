// Every fact with its number of documents, to change, import and undo.
import { get, post, put, remove } from "./api.js";
import { keepDraft, remembered } from "./drafts.js";
import { addedFact } from "./facts.js";
import { errorBox, reporting, undoable } from "./messages.js";
import { plainTable } from "./tables.js";
import { filePicker } from "./uploads.js";
import { when } from "./views/decision.js";
import { button, el, field, fill, note, refill } from "./views/dom.js";
import { counted, numeral } from "./views/names.js";
import { linkTo } from "./views/route.js";
import { badge } from "./views/table.js";

const FIELDS = { field: "About", value: "These words, or the id", date: "Can only date from", source: "Who says so" };
const HINTS = { field: "person, text, id or a column", date: "1797–1875, post 1859, answers ID" };

function subject({ field: name, value }) {
  return name === "id" ? el("a", { href: linkTo({ id: value }, {}) }, value) : `${name}: ${value}`;
}

export async function factsPage() {
  const [list, steps, error] = [el("div"), el("div"), errorBox()];
  const save = el("button", { class: "primary" }, "Add the fact");
  const input = ([name, label]) => field(label, el("input", { name, required: name !== "source", maxlength: 200 }), HINTS[name]);
  let replacing = null;

  function edit(fact) {
    replacing = fact?.number ?? null;
    for (const name of Object.keys(FIELDS)) form.elements[name].value = fact?.[name] ?? "";
    fill(save, fact ? "Change the fact" : "Add the fact");
    keepDraft("new fact", null);
    if (fact) form.elements.date.focus();
  }
  const onsubmit = reporting(error, async () => {
    addedFact(await post("facts", Object.fromEntries(new FormData(form)), replacing === null ? {} : { replacing }), show);
    edit(null);
    await show();
  });
  const take = reporting(error, async ([file]) => {
    const { step, facts, idle, remark } = await put("facts", { name: file.name }, file);
    undoable(`Imported ${counted(facts, "fact")}, of which ${numeral(idle)} bear on no document. ${remark}`.trim(), step, show, "steps");
    await show();
  });
  const form = remembered("new fact", el("form", { onsubmit }, el("div", { class: "fields" }, Object.entries(FIELDS).map(input)),
    el("p", { class: "actions" }, save, button("Clear", () => edit(null)), filePicker("Import a table or a register", { id: "table" }, take))));

  function row(fact) {
    const said = `${fact.value}: ${fact.date}`;
    const drop = reporting(error, async () => {
      undoable(`Removed ${said}.`, (await remove(`facts/${fact.number}`)).step, show, "steps");
      await show();
    });
    return [subject(fact), fact.date, fact.source, fact.documents ? numeral(fact.documents) : badge("none", "alert"),
      [button("Edit", () => edit(fact), { class: "plain", "aria-label": `Edit ${said}` }), " ",
        button("Remove", drop, { class: "plain", "aria-label": `Remove ${said}` })]];
  }
  function stepRow({ number, time, what, undone }) {
    const label = undone ? "Redo" : "Undo";
    const turn = reporting(error, () => post(`steps/${number}`, undefined, { undone: !undone }).then(show));
    return [el(undone ? "s" : "span", {}, what), when(time),
      button(label, turn, { class: "plain", "aria-label": `${label}: ${what}`, "data-key": `step ${number}` })];
  }
  async function show() {
    const found = await get("facts");
    const idleFirst = found.facts.toSorted((a, b) => Boolean(a.documents) - Boolean(b.documents));
    refill(list, found.facts.length ? plainTable("Facts", ["About", "Date", "Source", "Documents", "Change"], idleFirst.map(row)) : note("There are none yet."));
    refill(steps, found.steps.length > 0 && [el("h2", {}, "Latest changes"), plainTable("Changes", ["Change", "When", "Undo"], found.steps.map(stepRow))]);
  }
  await show();
  return {
    node: el("div", { class: "narrow" }, el("h1", { tabindex: -1 }, "Facts"),
      el("p", {}, "A fact limits every document that it is about. A table of them has the columns field, value and date. ",
        "A register of people, stays or events may be TEI, a zip of that, or a table."),
      form, error, steps, el("h2", {}, "All facts"), list),
    refresh: show,
  };
}

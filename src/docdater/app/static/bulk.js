// Accepting many sure answers at once, after hearing how many will be wrong.
import { post } from "./api.js";
import { editorField, editorName } from "./editor.js";
import { runJob } from "./jobs.js";
import { errorBox, reporting, undoable } from "./messages.js";
import { lines } from "./tables.js";
import { button, checkbox, choice, el, field, fill, note } from "./views/dom.js";
import { counted, numeral, percent } from "./views/names.js";
import { currentRoute, queryOf } from "./views/route.js";

const LEVELS = ["0.99", "0.95", "0.9", "0.8"].map((level) => [level, `${level * 100}% or more`]);

function expectation({ documents, wrong, warned }) {
  const expected = wrong < 0.5 ? "Fewer than one is" : `About ${numeral(wrong)} of them ${wrong < 1.5 ? "is" : "are"}`;
  return [
    documents
      ? el("p", { id: "expectation" }, el("strong", {}, counted(documents, "answer")),
        ` can be accepted. ${expected} expected to be wrong, if the model’s chances hold.`)
      : el("p", { id: "expectation" }, "No open document of this list is that sure."),
    warned > 0 && note(`Left for you, because of a warning: ${counted(warned, "document")}.`),
  ];
}

export function openBulk(after) {
  const error = errorBox();
  const outcome = el("div", { "aria-live": "polite" });
  const least = choice(LEVELS, "0.9", { onchange: () => fill(outcome) });
  const accept = (stamp) => reporting(error, async () => {
    const leave = [...outcome.querySelectorAll(".check input:not(:checked)")].map((box) => box.value);
    const done = await post("acceptance", { stamp, who: editorName(), leave });
    const passed = (done.passed ? ` ${numeral(done.passed)} had been decided meanwhile, and stay so.` : "")
      + (done.changed.length ? ` ${numeral(done.changed.length)} stay open, since their answers have changed.` : "");
    dialog.close();
    undoable(`Accepted ${counted(done.documents, "answer")} as the model’s.${passed}`, done.act, after);
    after();
  });
  const count = reporting(error, async () => {
    least.disabled = true;
    const wish = { query: queryOf(currentRoute()), least: +least.value };
    const offer = await runJob(outcome, "propose", wish).finally(() => { least.disabled = false; });
    const confirm = el("button", { class: "primary" });
    const recount = () => fill(confirm, `Accept ${counted(outcome.querySelectorAll(".check :checked").length, "answer")}`);
    const item = ({ id, heading, name, chance }) =>
      checkbox(`${heading ? `${heading} (${id})` : id}: ${name} · ${percent(chance)}`, { checked: true, value: id, onchange: recount });
    fill(outcome, expectation(offer), offer.documents > 0 && [
      el("form", { class: "actions", onsubmit: accept(offer.stamp) }, editorField(), confirm),
      lines("The answers to accept", offer.items.map(item))]);
    recount();
  });
  const dialog = el("dialog", { "aria-labelledby": "bulk-title", onclose: () => dialog.remove() },
    el("h2", { id: "bulk-title" }, "Accept sure answers"),
    el("p", {}, "This takes the open documents that pass the filters. Their dates stay marked as the model’s, ",
      "in every export too, and the model never learns from them."),
    el("div", { class: "actions" }, field("Chance", least), button("Count them", count)),
    outcome, error, el("p", { class: "actions" }, button("Close", () => dialog.close())));
  document.querySelector("main").append(dialog);
  dialog.showModal();
}

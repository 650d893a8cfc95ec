// Where an imported table disagrees: both sides, for a choice.
import { post } from "./api.js";
import { editorName } from "./editor.js";
import { errorBox, reporting, undoable } from "./messages.js";
import { described, grounds } from "./views/decision.js";
import { button, el, note } from "./views/dom.js";
import { linkTo } from "./views/route.js";

const CAUSES = {
  date: "The two dates differ.",
  postponed: "It was put off here.",
  text: "The row was decided on another text than this document now has.",
  moved: "This id has passed from one letter to another, so the row may mean the other.",
  ambiguous: "The date may start with the day or with the month.",
};

export function disagreementView({ number, id, heading, cause, source, catalogue, revision, ours, offered }, after) {
  const error = errorBox();
  const settle = (take) => reporting(error, async () => {
    const { act } = await post(`disagreements/${number}`, { take, revision, who: editorName() });
    undoable(`Settled ${id}.`, act, after);
    await after();
  });
  const side = (title, entry, label, take) => el("div", {}, el("h3", {}, title),
    entry ? [el("p", {}, el("strong", {}, described(entry)), ` · ${entry.resp || "Unnamed"}`), grounds(entry)] : el("p", {}, catalogue || "Undecided"),
    el("p", {}, button(label, settle(take), { "aria-label": `${label}: ${id}` })));
  return el("div", { class: "disagreement" },
    el("p", {}, el("a", { href: linkTo({ id }, {}) }, heading ? `${heading} (${id})` : id), ` · ${CAUSES[cause]}`), note(source),
    el("div", { class: "sides" }, side("Here", ours, "Keep this", null),
      offered.map((entry, take) => side("In the table", entry, `Take ${entry.name}`, take))), error);
}

// One document: its text and evidence, beside its answer and the decision.
import { described, undoButton, when } from "./acts.js";
import { get, Refusal } from "./api.js";
import { companion } from "./companion.js";
import { decisionForm } from "./decision-form.js";
import { evidence } from "./evidence.js";
import { factsPanel } from "./facts.js";
import { toast, undoable } from "./messages.js";
import { pageLink } from "./status.js";
import { bestDate, caveats, documentHeading, verdict } from "./views/answer.js";
import { distribution } from "./views/distribution.js";
import { button, el, fill, note, refill, warning } from "./views/dom.js";
import { counted, numeral } from "./views/names.js";
import { parallels } from "./views/parallels.js";
import { go, linkTo, queryOf } from "./views/route.js";
import { textBox, wordEvidence } from "./views/wording.js";

const QUEUES = { "chance 1": "The surest first", "lesson ": "What teaches most" };

function listName(route, total) {
  const queue = route.show === "open" && QUEUES[`${route.sort} ${route.down}`];
  return queue ? `${queue} · ${numeral(total)} left` : `${counted(total, "document")} in this list`;
}

const backLink = () => el("a", { href: linkTo({ id: "" }) }, "← The list");

function answerView(entry, frame) {
  const standing = entry.history.find((one) => one.stands);
  return [
    standing && el("p", { class: `standing ${standing.kind}` }, el("strong", {}, described(standing)),
      ` · ${standing.kind === "accepted" ? "no person has checked it" : standing.resp}`),
    entry.changed ? warning("The text has changed since this decision. Decide again to confirm it.") : null,
    el("h2", {}, "The model’s answer"),
    entry.sources && [verdict(entry, frame), bestDate(entry, frame), caveats(entry)],
    !entry.sources && (frame.model
      ? warning("The text is empty, so there is no answer.")
      : note("There is none yet. ", pageLink("model", "Train a model"), ".")),
  ];
}

function historyView(entry, reload) {
  const step = (one) => el("li", { class: one.undone ? "undone" : null },
    el("span", {}, described(one)), ` · ${one.who} · ${when(one.time)} `,
    one.documents === 1 ? undoButton(one.act, one.undone, described(one), reload) : pageLink("history", "with others"),
    one.note && note(one.note));
  return entry.history.length > 0 && [el("h2", {}, "History"), el("ul", { class: "steps" }, entry.history.map(step))];
}

function textView(entry, query, beside) {
  const box = el("div", {}, textBox(entry, query));
  const showAll = async () => fill(box, textBox(await get("text", { id: entry.id }), query)).firstChild.focus();
  if (entry.cut) box.append(note("This is the beginning. ", button("Show all of it", showAll, { class: "plain" })));
  return el("section", { "aria-label": "Text" },
    el("div", { class: "heading" }, el("h2", {}, `Text (${counted(entry.words, "word")})`),
      entry.scans.length > 0 && button("Show the scan", () => beside.openScans(entry), { class: "plain" })),
    box);
}

async function findEntry(id) {
  try {
    return await get("document", { id });
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return null;
    throw error;
  }
}

export async function documentPage({ route, frame, reload }) {
  const { id } = route;
  const first = await findEntry(id);
  if (!first) {
    return { node: [backLink(), el("h1", { tabindex: -1 }, "No such document"), el("p", {}, `No document has the id “${id}”.`)] };
  }
  const off = new Set(first.sources?.filter((source) => !source.on).map((source) => source.name));
  const [answer, sources, history] = [el("div", { id: "answer", "aria-live": "polite" }), el("div"), el("div")];
  const beside = companion(route.q);
  // A decision can take this document out of the list, so its successor is found beforehand.
  const successor = get("following", { ...queryOf(route), id });
  const list = el("span", { class: "note", id: "queue" });
  successor.then(({ total }) => fill(list, listName(route, total)));
  let asked = 0;

  async function refresh() {
    const mine = ++asked;
    const entry = await get("document", { id, off: ["", ...off] });
    if (mine === asked) [draw, form.show, facts.show].forEach((show) => show(entry));
    return entry;
  }
  function draw(entry) {
    const toggle = (name, on) => {
      off[on ? "delete" : "add"](name);
      refresh();
    };
    fill(answer, answerView(entry, frame));
    refill(sources, distribution(entry, frame, "h2"), evidence(entry, frame, toggle));
    refill(history, historyView(entry, reload));
  }
  async function saved(act, text) {
    const here = linkTo({}, route);
    const next = (await successor).id;
    undoable(next === null ? `${text} That was the last of this list.` : text, act, () => {
      if (location.hash === here) reload();
      else location.assign(here);
    });
    go({ id: next ?? "" });
  }
  const skip = async () => {
    const next = (await get("following", { ...queryOf(route), id, skip: true })).id;
    if (next === null) toast("This is the last of the list.");
    else go({ id: next });
  };
  const form = decisionForm(first, saved, refresh);
  const facts = factsPanel(first, refresh);
  const read = (one) => button("Open beside", () => beside.openParallel(one), { class: "plain", "aria-label": `Open beside: ${one.id}` });
  const onkeydown = (event) => (event.ctrlKey || event.metaKey) && event.key === "Enter" && form.node.requestSubmit();
  draw(first);
  const node = el("div", { id: "detail", onkeydown },
    el("div", { class: "heading" }, backLink(), list, button("Next document →", skip, { class: "plain" })),
    el("div", { class: "desk" },
      el("div", {}, documentHeading(first, "h1"),
        el("div", { class: "reading" }, textView(first, route.q, beside), beside.node)),
      el("section", { class: "deciding", "aria-label": "Answer and decision" }, answer, form.node),
      el("div", { class: "weighing" }, wordEvidence(first, frame), sources, facts.node,
        parallels(first.parallels, "h2", read), history)));
  if (first.scans.length) beside.openScans(first, { focus: false });
  return { node };
}

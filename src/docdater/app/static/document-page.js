// One document: its text, its exchange and its evidence, beside its answer and the decision.
import { undoButton } from "./acts.js";
import { get, Refusal } from "./api.js";
import { companion } from "./companion.js";
import { decisionForm } from "./decision-form.js";
import { disagreementView } from "./disagreements.js";
import { evidence } from "./evidence.js";
import { exchangeLink, exchangePanel } from "./exchange.js";
import { factsPanel } from "./facts.js";
import { linksPanel } from "./links.js";
import { toast, undoable } from "./messages.js";
import { following, listName, queueName } from "./queue.js";
import { pageLink } from "./status.js";
import { bestDate, caveats, documentHeading, verdict } from "./views/answer.js";
import { author, described, grounds, standingView, when } from "./views/decision.js";
import { distribution } from "./views/distribution.js";
import { button, el, fill, note, refill, warning } from "./views/dom.js";
import { footnote } from "./views/footnote.js";
import { counted } from "./views/names.js";
import { parallels } from "./views/parallels.js";
import { go, linkTo } from "./views/route.js";
import { textBox, textKey, wordEvidence } from "./views/wording.js";

const WITHHELD = {
  text: "its text has changed since", catalogue: "the catalogue’s date has changed since",
  twin: "another document has the same text, and it may have been that one",
};

const backLink = () => el("a", { href: linkTo({ id: "" }) }, "← The list");

function footnoteView(entry) {
  const own = entry.decision ?? entry;
  const copy = () => navigator.clipboard.writeText(own.footnote).then(() => toast("The footnote is copied."));
  return own.footnote && [
    el("div", { class: "heading" }, el("h2", {}, entry.decision ? "Footnote" : "The model’s footnote"),
      button("Copy the footnote", copy, { class: "plain", "data-key": "copy" })),
    footnote(own),
  ];
}

function answerView(entry, frame) {
  const standing = entry.history.find((one) => one.stands);
  const withheld = entry.history.find((one) => one.withheld);
  return [
    standing && standingView(standing),
    entry.against && warning(`This decision contradicts the fact ${entry.against}.`),
    withheld && warning(`A decision is withheld, because ${WITHHELD[withheld.withheld]}. `,
      "It is in the form below: decide again to confirm it."),
    el("h2", {}, "The model’s answer"),
    entry.sources && [verdict(entry, frame), bestDate(entry, frame), caveats(entry)],
    !entry.sources && (frame.model
      ? warning("The text is empty, so there is no answer.")
      : note("There is none yet: ", pageLink("model", "the model"), " is learning.")),
  ];
}

const editionView = ({ edition: { label, notes } }) => (label || notes.length > 0) && el("div", { class: "edition" },
  label && el("p", {}, "The edition has ", el("strong", {}, label)), notes.map((text) => note(text)));

function historyView(entry, reload) {
  const isAlone = (one) => one.documents > 1 && (one.withdrawn || !one.undone);
  const step = (one) => el("li", { class: one.undone ? "undone" : null },
    el("span", {}, described(one)), ` · ${author(one)} · ${when(one.time)} `,
    one.documents === 1 || isAlone(one)
      ? undoButton(one.act, one.undone, described(one), reload, isAlone(one) ? entry.id : undefined)
      : pageLink("history", "undone with others"),
    grounds(one));
  return entry.history.length > 0 && [el("h2", {}, "History"), el("ul", { class: "steps" }, entry.history.map(step))];
}

function textPanel(first, query, beside) {
  const [key, box] = [el("div"), el("div")];
  let shown = {};
  let [words, whole] = [{}, null];
  const draw = () => fill(box, textBox({ ...shown, ...words, ...whole && { text: whole } }, query),
    shown.cut && !whole && note("This is the beginning. ", button("Show all of it", showAll, { class: "plain" })));
  async function showAll() {
    whole = (await get("text", { id: first.id })).text;
    draw().firstChild.focus();
  }
  function show(entry) {
    const isSame = JSON.stringify(entry.marks) === JSON.stringify(shown.marks);
    shown = entry;
    if (isSame) return;
    fill(key, textKey({ ...entry, ...words }, draw));
    draw();
  }
  function colour(found) {
    words = found;
    fill(key, textKey({ ...shown, ...words }, draw));
    if (key.querySelector(":checked")) draw();
  }
  const node = el("section", { "aria-label": "Text" },
    el("div", { class: "heading" }, el("h2", {}, `Text (${counted(first.words, "word")})`),
      first.scans.length > 0 && button("Show the scan", () => beside.openScans(first), { class: "plain" })),
    box, key);
  return { node, show, colour };
}

async function findEntry(id) {
  try {
    return await get("document", { id, words: "false" });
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
  const answer = el("div", { id: "answer", "aria-live": "polite" });
  const [sources, history, cited, unsettled, wording] = Array.from({ length: 5 }, () => el("div"));
  const beside = companion(route.q);
  // A decision can take this document out of a list, so its successor there is found beforehand.
  const successor = following(route);
  const list = el("span", { class: "note", id: "queue" });
  successor.then(({ total }) => fill(list, listName(route, total)));
  let asked = 0;

  async function refresh() {
    const mine = ++asked;
    const entry = await get("document", { id, off: ["", ...off], words: "false" });
    if (mine === asked && entry.digest === first.digest) [draw, form.show].forEach((show) => show(entry));
    return entry;
  }
  function draw(entry) {
    const toggle = (name, on) => {
      off[on ? "delete" : "add"](name);
      refresh();
    };
    fill(answer, answerView(entry, frame));
    refill(cited, footnoteView(entry));
    refill(unsettled, entry.disagreements.map((one) => disagreementView(one, reload)));
    refill(sources, distribution(entry, frame, "h2"), evidence(entry, frame, toggle));
    refill(history, historyView(entry, reload));
    for (const panel of [text, links, exchange, facts]) panel.show(entry);
  }
  async function saved({ act, against }, said, restore) {
    const here = linkTo({}, route);
    function back() {
      restore();
      return location.hash === here ? reload() : location.assign(here);
    }
    if (against) {
      undoable(`${said} That contradicts the fact ${against}.`, act, back);
      return reload();
    }
    const { id: next, total } = await (queueName(route) ? following(route) : successor);
    const last = queueName(route) && total ? `Only those that you passed over are left: ${total}.` : "That was the last of this list.";
    undoable(next === null ? `${said} ${last}` : said, act, back);
    return go({ id: next ?? "" });
  }
  const skip = async () => {
    const next = (await following(route, true)).id;
    if (next === null) toast("This is the last of the list.");
    else go({ id: next });
  };
  const form = decisionForm(first, { saved, refresh, off });
  const acts = { open: beside.openLetter, cite: form.cite, changed: refresh };
  const [text, links, exchange] = [textPanel(first, route.q, beside), linksPanel(id, acts), exchangePanel(id, acts)];
  const facts = factsPanel(first, refresh);
  const read = (one) => button("Read beside", () => beside.openLetter(one.id), { class: "plain", "aria-label": `Read beside: ${one.id}` });
  function onkeydown(event) {
    const within = event.target.closest("form") ?? form.node;
    if ((event.ctrlKey || event.metaKey) && event.key === "Enter") {
      event.preventDefault();
      if (!event.repeat) within.requestSubmit();
    }
    links.onKey(event);
  }
  draw(first);
  get("words", { id }).then((found) => {
    text.colour(found);
    fill(wording, wordEvidence(found, frame));
  });
  const node = el("div", { id: "detail", "data-id": id, tabindex: -1, onkeydown },
    el("div", { class: "heading" }, backLink(), list, button("Next document →", skip, { class: "plain" })),
    el("div", { class: "desk" },
      el("div", {}, documentHeading(first, "h1", exchangeLink(id)), editionView(first), unsettled,
        el("div", { class: "reading" }, text.node, beside.node)),
      el("section", { class: "deciding", "aria-label": "Answer and decision" }, answer, form.node),
      el("div", { class: "weighing" }, links.node, cited, exchange.node, sources, wording, facts.node,
        parallels(first.parallels, "h2", read), history)));
  if (first.scans.length) beside.openScans(first, { focus: false });
  return { node, title: first.heading };
}

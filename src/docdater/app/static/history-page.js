// Every step, the newest first, each of which can be undone; and the decisions that are withheld.
import { undoButton } from "./acts.js";
import { get } from "./api.js";
import { lines, plainTable } from "./tables.js";
import { author, described, when } from "./views/decision.js";
import { el, note, refill } from "./views/dom.js";
import { counted } from "./views/names.js";
import { currentRoute, linkTo } from "./views/route.js";
import { pager } from "./views/table.js";

const MANY = { accepted: "Accepted the model’s answers", imported: "Imported a table" };
const WITHHELD = {
  gone: "Its text is not among the sources", text: "Its text has changed", catalogue: "The catalogue’s date has changed",
  twin: "Another document has the same text",
};

const documentLink = (id) => el("a", { href: linkTo({ id }, {}) }, id);

// The documents of a step, fetched when they are asked for. Each can be undone alone.
function entriesOf(act) {
  const list = el("div");
  async function show() {
    const item = (one) => [documentLink(one.id), " · ", el(one.withdrawn ? "s" : "span", {}, described(one)),
      one.kind !== "accepted" && ` · ${one.resp || "Unnamed"}`, " ", undoButton(act.number, one.withdrawn, one.id, show, one.id)];
    refill(list, lines("Documents of this step", (await get(`history/${act.number}`)).map(item)));
  }
  return el("details", { ontoggle: show }, el("summary", {}, counted(act.documents, "document")), list);
}

function withheldView(withheld) {
  const row = (one) => [one.withheld === "gone" ? [one.was, note(one.opening)] : documentLink(one.id),
    [described(one), one.kind !== "accepted" && ` · ${one.resp}`, one.note && note(one.note)], WITHHELD[one.withheld]];
  return withheld.length > 0 && [el("h2", {}, "Withheld decisions"),
    note("They are kept, but not shown as dates, exported or learnt from. Open a document to confirm its decision. ",
      "One whose text has gone counts again when that comes back."),
    plainTable("Withheld decisions", ["Document", "Decision", "Why"], withheld.map(row)), el("h2", {}, "Steps")];
}

export async function historyPage() {
  const [list, waiting] = [el("div"), el("div")];

  function row(act) {
    const isOne = act.documents === 1;
    const what = isOne ? described(act) : MANY[act.what];
    return [
      isOne ? documentLink(act.id) : entriesOf(act), el(act.undone ? "s" : "span", {}, what),
      `${isOne ? author(act) : act.who}, ${when(act.time)}`,
      undoButton(act.number, act.undone, `${what}, ${isOne ? act.id : counted(act.documents, "document")}`, show),
    ];
  }
  async function show() {
    const page = +currentRoute().page;
    const [{ acts, total, size }, { withheld }] = await Promise.all([get("history", { page }), get("unsettled")]);
    refill(waiting, withheldView(withheld));
    refill(list, total > 0 && plainTable("Steps", ["Document", "Step", "By", "Undo"], acts.map(row)),
      pager(page, size, total, "Nothing has been decided yet"));
  }
  await show();
  return {
    node: el("div", { class: "narrow" }, el("h1", { tabindex: -1 }, "History"),
      note("Undoing a step brings back what stood before it. A later decision on the same document stays."), waiting, list),
    show,
    refresh: () => !list.querySelector("details[open]") && show(),
  };
}

// Every step, the newest first, each of which can be undone.
import { described, undoButton, when } from "./acts.js";
import { get } from "./api.js";
import { plainTable } from "./reading-summary.js";
import { el, note, refill } from "./views/dom.js";
import { counted } from "./views/names.js";
import { currentRoute, linkTo } from "./views/route.js";
import { pager } from "./views/table.js";

const MANY = { accepted: "Accepted the model’s answers", imported: "Imported a table" };

export async function historyPage() {
  const list = el("div");

  function row(act) {
    const what = MANY[act.what] ?? described({ ...act, kind: act.what });
    const subject = act.documents === 1 ? act.id : counted(act.documents, "document");
    return [
      act.documents === 1 ? el("a", { href: linkTo({ id: act.id }, {}), class: "whole" }, subject) : subject,
      el(act.undone ? "s" : "span", {}, what), `${act.who}, ${when(act.time)}`,
      undoButton(act.number, act.undone, `${what}, ${subject}`, show),
    ];
  }
  async function show() {
    const page = +currentRoute().page;
    const { acts, total, size } = await get("history", { page });
    refill(list, total > 0 && plainTable("Steps", ["Document", "Step", "By", "Undo"], acts.map(row)),
      pager(page, size, total, "Nothing has been decided yet"));
  }
  await show();
  return {
    node: el("div", { class: "narrow" }, el("h1", { tabindex: -1 }, "History"),
      note("Undoing a step brings back what stood before it. A later decision on the same document stays."), list),
    show,
    refresh: show,
  };
}

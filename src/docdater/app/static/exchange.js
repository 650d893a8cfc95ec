// The letters between the same two people, in the order of their days, around the one in hand.
import { get } from "./api.js";
import { project } from "./status.js";
import { button, el, note, refill } from "./views/dom.js";
import { dayName, numeral, yearName } from "./views/names.js";
import { linkTo } from "./views/route.js";

export const exchangeLink = (id) => linkTo({ exchange: id, sort: "day" }, {});

const isGuessed = (row) => !row.decided && row.status !== "dated";

// A model that has learnt from whole years knows nothing of days.
export const guessAt = (day) => `perhaps ${project.byDay ? dayName(day) : yearName(Math.floor(day / 10000))}`;

export function dateOf(row) {
  if (!isGuessed(row)) return row.decided || row.catalogue;
  return row.day ? guessAt(row.day) : row.catalogue || "undated";
}

export function exchangePanel(id, { open, cite }) {
  const node = el("section", { "aria-label": "The exchange" });
  let asked = 0;

  const item = (row) => el("li", { class: row.id === id && "own" },
    el("span", { class: isGuessed(row) && "guessed" }, dateOf(row)),
    el("span", { class: "line" }, row.id === id ? `This letter, ${row.heading}` : [
      button(row.heading, () => open(row.id), { class: "plain", "aria-label": `Read beside: ${row.heading}, ${dateOf(row)}`, "data-key": row.id }),
      " · ", button("Cite", () => cite(row.id), { class: "plain", "aria-label": `Cite: ${row.heading}, ${dateOf(row)}` }),
      el("span", { class: "note" }, ` · ${row.opening}`)]));

  async function show(entry) {
    const mine = ++asked;
    const day = isGuessed(entry) && entry.best?.order;
    const { rows, earlier, later } = await get("exchange", { id, ...day && { day } });
    if (mine !== asked) return;
    refill(node, rows.length > 1 && [el("h2", {}, "The exchange"), el("ul", { class: "exchange" }, rows.map(item)),
      earlier + later > 0 && note(`${numeral(earlier)} earlier and ${numeral(later)} later: `,
        el("a", { href: exchangeLink(id) }, "the whole exchange"), ".")]);
  }
  return { node, show };
}

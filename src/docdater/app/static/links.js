// The letters that may belong with one: each can be read beside it, confirmed, refused and cited.
import { post } from "./api.js";
import { editorName } from "./editor.js";
import { dateOf } from "./exchange.js";
import { errorBox, reporting, undoable } from "./messages.js";
import { button, el, note, refill } from "./views/dom.js";
import { directionName } from "./views/footnote.js";
import { linkTo } from "./views/route.js";

const VERDICTS = { y: true, n: false };

export function linksPanel(id, { open, cite, changed }) {
  const [node, error] = [el("section", { "aria-label": "Related letters" }), errorBox()];
  let links = [];
  let read = null;
  // The keys act on the link that is open beside the text, or else on the first that is proposed.
  const current = () => {
    const proposed = links.filter((link) => !link.is_stated);
    return proposed.find((link) => link.id === read) ?? proposed[0];
  };
  const judge = reporting(error, async ({ link, holds }) => {
    const { step } = await post("links", { id, other: link.id, direction: link.direction, holds, who: editorName() });
    undoable(`${holds ? "Confirmed" : "Refused"} the link to ${link.row.heading || link.id}.`, step, changed, "steps");
    await changed();
  });

  function item(link) {
    const name = link.row.heading || link.id;
    const act = (label, onclick, more) => button(label, onclick, { "aria-label": `${label}: ${name}, ${dateOf(link.row)}`, "data-key": `${label} ${link.id}`, ...more });
    const key = (letter) => (link === current() ? ` (${letter})` : "");
    const beside = () => {
      read = link.id;
      draw();
      return open(link.id, link.marks);
    };
    return el("li", { class: link === current() && "current" },
      el("p", {}, link.is_stated && el("strong", {}, "Confirmed: "), `${directionName(link)} `,
        el("a", { href: linkTo({ id: link.id }) }, name), `, ${dateOf(link.row)}.`,
        link.passages.length > 0 && " Both have:",
        link.passages.map((one, at) => [at ? ", " : " ", el("mark", { class: "shared" }, one.quotation)])),
      el("p", { class: "actions" }, act("Read beside", beside, { class: "plain" }),
        !link.is_stated && act(`Confirm${key("Y")}`, () => judge({ link, holds: true })),
        act(`Refuse${key("N")}`, () => judge({ link, holds: false })),
        !link.is_stated && act("Cite", () => cite(link.id), { class: "plain" })));
  }
  function draw() {
    refill(node, links.length > 0 && [el("h2", {}, "Related letters"), el("ul", { class: "links" }, links.map(item)),
      current() && note("A confirmed link dates both letters, and is cited in their footnotes."), error]);
  }
  function show(entry) {
    links = entry.related ?? [];
    draw();
  }
  function onKey(event) {
    const holds = VERDICTS[event.key.toLowerCase()];
    const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
    if (holds !== undefined && isPlain && !isTyping && current()) judge({ link: current(), holds });
  }
  return { node, show, onKey };
}

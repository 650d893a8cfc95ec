// The collection: its timeline and table, and the ways into the queue.
import { get } from "./api.js";
import { openBulk } from "./bulk.js";
import { toast } from "./messages.js";
import { startPassing } from "./queue.js";
import { openCount, pageLink, project } from "./status.js";
import { collection } from "./views/collection.js";
import { button, el, note } from "./views/dom.js";
import { dayName } from "./views/names.js";
import { currentRoute, go, linkTo, queryOf } from "./views/route.js";
import { chanceChoices, showChoices } from "./views/rules.js";
import { answerColumns, statusColumn } from "./views/table.js";

const DECIDED_AS = ["high", "medium", "low"].map((cert) => [cert, `Decided as ${cert}`]);

const CORRESPONDENTS = {
  name: "Correspondents", sort: "heading", wraps: true, minor: true,
  show: (row) => row.heading
    && el("a", { href: linkTo({ exchange: row.id, sort: "day" }, {}), title: "Their exchange" }, row.heading),
};

function columnsOf(frame) {
  const [year, chance, range, catalogue] = answerColumns(frame.level);
  const best = { ...year, name: "Best date", wraps: true, show: (row) => (row.best && frame.byDay ? dayName(row.best) : year.show(row)) };
  return [frame.hasCorrespondents && CORRESPONDENTS, ...frame.model ? [best, chance, range] : [], catalogue, statusColumn,
    { name: "Text", fills: true, show: (row) => row.opening }].filter(Boolean);
}

// The queue is the table's open documents in one order, so other filters still apply to it.
async function startQueue(order) {
  const route = { ...currentRoute(), show: "open", page: 0, ...order };
  startPassing();
  const { id } = await get("following", { ...queryOf(route), id: "" });
  if (id === null) toast("No open document passes these filters.");
  else go({ ...route, id });
}

export async function collectionPage({ route, frame }) {
  const documents = collection({
    frame,
    list: (wanted) => get("documents", queryOf(wanted)),
    columns: columnsOf(frame),
    shows: showChoices(),
    certainties: [...chanceChoices(), ...DECIDED_AS],
    startsOpen: () => openCount(project.status) > 0,
    legend: "documents, by their decided, catalogued or likeliest year",
  });
  const refresh = () => documents.show(currentRoute());
  const actions = frame.model
    ? el("div", { class: "actions" },
      button("Review the surest first", () => startQueue({ sort: "chance", down: "1" }), { class: "primary" }),
      button("Review what teaches most", () => startQueue({ sort: "lesson", down: "" })),
      button("Accept sure answers…", () => openBulk(refresh)))
    : note("The answers are on their way. ", pageLink("model", "See the model"), ".");
  await documents.show(route);
  return {
    node: [el("div", { class: "heading" }, el("h1", { tabindex: -1 }, "Documents"), actions),
      documents.overview, documents.listing],
    show: documents.show,
    refresh,
  };
}

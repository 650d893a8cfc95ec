// The collection: its timeline and table, and the ways into the queue.
import { get } from "./api.js";
import { openBulk } from "./bulk.js";
import { toast } from "./messages.js";
import { pageLink } from "./status.js";
import { collection } from "./views/collection.js";
import { button, el, note } from "./views/dom.js";
import { CERTAINTIES } from "./views/filters.js";
import { currentRoute, go, queryOf } from "./views/route.js";
import { answerColumns, badge, flags } from "./views/table.js";

const STATUSES = {
  undated: "Undated", vague: "Vaguely dated", dated: "Dated", decided: "Decided",
  accepted: "Accepted from the model", postponed: "Put off",
};
const SHOWS = [["all", "All documents"], ["open", "Open"], ...Object.entries(STATUSES),
  ["warned", "With a warning"], ["suspect", "Suspect dates"], ["changed", "Text changed since the decision"]];
const BADGES = { accepted: "model’s", postponed: "put off" };
const DECIDED_AS = ["high", "medium", "low"].map((cert) => [cert, `Decided as ${cert}`]);

const STATUS_COLUMN = {
  name: "Status", sort: "status", wraps: true,
  show: (row) => [
    badge(BADGES[row.status] ?? row.status, row.status),
    " ", row.decided, " ", row.changed ? badge("text changed", "alert") : flags(row),
  ],
};

// The queue is the table's open documents in one order, so other filters still apply to it.
async function startQueue(order) {
  const route = { ...currentRoute(), show: "open", page: 0, ...order };
  const { id } = await get("following", { ...queryOf(route), id: "" });
  if (id === null) toast("No open document passes these filters.");
  else go({ ...route, id });
}

export async function collectionPage({ route, frame }) {
  const answers = answerColumns(frame.level).filter((column) => frame.model || column.sort === "catalogue");
  const documents = collection({
    frame,
    list: (wanted) => get("documents", queryOf(wanted)),
    columns: [...answers, STATUS_COLUMN, { name: "Text", fills: true, show: (row) => row.opening }],
    shows: SHOWS,
    certainties: [...CERTAINTIES, ...DECIDED_AS],
    legend: "documents, by their decided, catalogued or likeliest year",
  });
  const refresh = () => documents.show(currentRoute());
  const actions = frame.model
    ? el("div", { class: "actions" },
      button("Review the surest first", () => startQueue({ sort: "chance", down: "1" }), { class: "primary" }),
      button("Review what teaches most", () => startQueue({ sort: "lesson", down: "" })),
      button("Accept sure answers…", () => openBulk(refresh)))
    : note("There are no answers yet. ", pageLink("model", "Train a model"), ".");
  await documents.show(route);
  return {
    node: [el("div", { class: "heading" }, el("h1", { tabindex: -1 }, "Documents"), actions),
      documents.overview, documents.listing],
    show: documents.show,
    refresh,
  };
}

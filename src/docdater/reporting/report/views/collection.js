// The timeline, the filters and the table, for any source of rows.
import { el, refill } from "./dom.js";
import { facet, filters } from "./filters.js";
import { shownBy } from "./route.js";
import { documentTable } from "./table.js";
import { timeline } from "./timeline.js";

// `list(route)` gives { rows, total, page, byYear, values }, or a promise of it.
export function collection({ frame, list, columns, shows, certainties, legend, startsOpen = () => false }) {
  const controls = filters({ shows, certainties, columns: frame.columns });
  const overview = el("div", { id: "timeline" });
  const table = el("div");
  let asked = 0;

  async function show(given) {
    const route = { ...given, show: shownBy(given, startsOpen()) };
    const mine = ++asked;
    controls.show(route);
    const found = await list(route);
    if (mine !== asked) return;
    refill(overview, timeline(frame, found.byYear, route, legend));
    refill(table, facet(found.values, route), documentTable(found, columns, route));
  }
  return { overview, listing: el("section", { id: "list", "aria-label": "Documents" }, controls.node, table), show };
}

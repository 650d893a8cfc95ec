// Showing the page that the address names.
import { get } from "./api.js";
import { collectionPage } from "./collection-page.js";
import { documentPage } from "./document-page.js";
import { loadDrafts } from "./drafts.js";
import { exportPage } from "./export-page.js";
import { factsPage } from "./facts-page.js";
import { historyPage } from "./history-page.js";
import { clearToast } from "./messages.js";
import { modelPage } from "./model-page.js";
import { sourcesPage } from "./sources-page.js";
import { project, refreshStatus, watchStatus } from "./status.js";
import { el, fill, refill } from "./views/dom.js";
import { currentRoute, go, linkTo } from "./views/route.js";
import { useRules } from "./views/rules.js";

// A page takes { route, frame, reload }, and gives { node } and perhaps show(route) and refresh().
const PAGES = {
  sources: ["Sources", sourcesPage],
  model: ["Model", modelPage],
  "": ["Documents", collectionPage],
  facts: ["Facts", factsPage],
  history: ["History", historyPage],
  export: ["Export", exportPage],
};
const view = document.getElementById("view");
let shown = {};
let frame = { key: null };
let asked = 0;
let askedKey = null;

const frameKey = () => JSON.stringify([project.status.model, project.status.version[1]]);

function drawNavigation(current) {
  refill(document.querySelector("nav"), Object.entries(PAGES).map(([name, [title]]) =>
    el("a", { href: linkTo({ view: name }, {}), "aria-current": name === current && "page", "data-key": title }, title)));
}

async function show(afresh = false) {
  const route = currentRoute();
  const name = Object.hasOwn(PAGES, route.view) ? route.view : "";
  const key = JSON.stringify([name, route.id]);
  // A page that is still on its way must not land on top of this one.
  if (!afresh && key === shown.key && key === askedKey && shown.show) return shown.show(route);
  askedKey = key;
  const mine = ++asked;
  view.setAttribute("aria-busy", "true");
  try {
    const status = await refreshStatus();
    if (!name && !status.counts.all) return go({ view: "sources", id: "" }, { replace: true });
    if (!name && frame.key !== frameKey()) frame = { ...await get("frame"), key: frameKey() };
    project.byDay = frame.byDay;
    if (frame.filters) useRules(frame.filters);
    const reload = () => JSON.stringify([currentRoute().view, currentRoute().id]) === key && show(true);
    const page = await (route.id && !name ? documentPage : PAGES[name][1])({ route, frame, reload });
    if (mine !== asked) return undefined;
    const isNew = key !== shown.key;
    const cameFrom = shown.id;
    if (name !== shown.name) clearToast();
    shown = { ...page, key, name, id: route.id, isCollection: !name && !route.id };
    drawNavigation(name);
    fill(view, page.node);
    document.title = `${page.title || route.id || PAGES[name][0]} · ${status.name} · docdater`;
    if (isNew) scrollTo(0, 0);
    const row = cameFrom && view.querySelector(`[data-key="${CSS.escape(`row ${cameFrom}`)}"]`);
    return (row || view.querySelector("h1"))?.focus({ preventScroll: !row });
  } finally {
    if (mine === asked) view.removeAttribute("aria-busy");
  }
}

addEventListener("hashchange", () => show());
addEventListener("projectchange", () => {
  if (view.hasAttribute("aria-busy")) return;
  if (shown.name === "" && frame.key !== frameKey() && (shown.isCollection || !frame.model)) show(true);
  else shown.refresh?.();
});
loadDrafts().then(() => show()).finally(watchStatus);

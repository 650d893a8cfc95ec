// The project's state, asked for again and again, and what every page shows of it.
import { get, Refusal } from "./api.js";
import { el, fill, warning } from "./views/dom.js";
import { counted, numeral } from "./views/names.js";
import { linkTo } from "./views/route.js";

const PAUSE = 1000;
const OUTDATED = {
  sources: "The sources have changed since the model was trained. ",
  undone: "The model was trained on a decision that has since been undone or replaced. ",
};

export const project = { status: null, byDay: true };
export const pageLink = (view, text, attributes) => el("a", { href: linkTo({ view }, {}), ...attributes }, text);
export const openCount = ({ counts }) => (counts.undated ?? 0) + (counts.vague ?? 0);

let shownBanners = "";

// Unchanged banners stay as they are, so that a link in one keeps the focus.
function showBanners(...banners) {
  const fresh = el("div", {}, banners);
  if (fresh.textContent !== shownBanners) fill(document.getElementById("banners"), fresh);
  shownBanners = fresh.textContent;
}

function activity(status) {
  if (["waiting", "running"].includes(status.job?.state)) return `${status.job.step}…`;
  if (status.updating && !status.model) return `${status.update?.step ?? "Starting to learn"}…`;
  if (status.updating) return "Learning from your changes…";
  return status.counts.all > 0 && `${numeral(openCount(status))} open · ${numeral(status.counts.decided ?? 0)} decided`;
}

export async function refreshStatus() {
  const status = await get("status");
  const { changed, against, disagreements } = status.counts;
  const isReading = ["waiting", "running"].includes(status.job?.state);
  const listing = (show, count) => el("a", { href: linkTo({ show }, {}) }, counted(count, "decision"));
  const isNews = project.status && JSON.stringify(project.status.version) !== JSON.stringify(status.version);
  project.status = status;
  fill(document.getElementById("activity"), activity(status));
  showBanners(
    status.outdated && status.updating ? warning(OUTDATED[status.outdated], "It is learning anew.") : null,
    status.updateError && warning(`The model could not learn. ${status.updateError} `,
      pageLink("model", "Go to the model"), "."),
    status.unread.length > 0 && !isReading && warning(`Not read yet: ${status.unread.slice(-3).join("; ")}. `,
      "The documents are as they were before. ", pageLink("sources", "Go to the sources"), "."),
    changed > 0 && warning("Withheld until you confirm, since the document has changed: ", listing("changed", changed), "."),
    against > 0 && warning("Against a fact: ", listing("against", against), "."),
    disagreements > 0 && warning("An imported table waits for your choice: ",
      pageLink("export", counted(disagreements, "disagreement")), "."));
  if (isNews) dispatchEvent(new Event("projectchange"));
  return status;
}

export async function watchStatus() {
  try {
    if (!document.hidden) await refreshStatus();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showBanners(el("p", { class: "error", role: "alert" }, error.message));
  } finally {
    setTimeout(watchStatus, PAUSE);
  }
}

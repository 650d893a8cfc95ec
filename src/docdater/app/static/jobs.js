// Long work, with its progress and a way to cancel it.
import { get, post, Refusal, remove } from "./api.js";
import { project, refreshStatus } from "./status.js";
import { button, el, fill } from "./views/dom.js";
import { numeral } from "./views/names.js";

const PAUSE = 200;
const isActive = (job) => ["waiting", "running"].includes(job.state);

export function progressPanel(box, cancel) {
  const step = el("span", { role: "status" });
  const detail = el("span", { class: "note" });
  const bar = el("progress", { "aria-label": "Progress" });
  const started = Date.now();
  fill(box, el("div", { class: "progress" }, el("p", {}, step, " ", detail), bar, button("Cancel", cancel)));
  box.scrollIntoView({ block: "nearest" });
  return ({ step: name, done, total, started: since }) => {
    const seconds = Math.max(Math.round((Date.now() - (since ? since * 1000 : started)) / 1000), 0);
    const amount = done ? `${numeral(done)}${total ? ` of ${numeral(total)}` : ""} · ` : "";
    if (step.textContent !== `${name}…`) step.textContent = `${name}…`;
    detail.textContent = `${amount}${seconds} s`;
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  };
}

async function follow(started, box) {
  let job = started;
  const show = progressPanel(box, () => remove(`jobs/${job.number}`));
  try {
    while (isActive(job)) {
      show(job);
      await new Promise((resolve) => { setTimeout(resolve, PAUSE); });
      job = await get(`jobs/${job.number}`);
    }
  } finally {
    fill(box);
  }
  await refreshStatus();
  if (job.state === "done") return job.result;
  throw new Refusal(job.error || `Cancelled. ${job.kind === "read" ? "Nothing new was read." : "Everything is as it was."}`);
}

export const runJob = async (box, kind, values, query) => follow(await post(`jobs/${kind}`, values, query), box);

// For a page that is opened while one of its jobs runs: the promise of its end, or nothing.
export function resumeJob(box, ...kinds) {
  const { job } = project.status;
  return job && isActive(job) && kinds.includes(job.kind) && follow(job, box);
}

// Which document comes next. A queue offers its head, less those that the editor has passed over.
import { get } from "./api.js";
import { openCount, project } from "./status.js";
import { counted, numeral } from "./views/names.js";
import { queryOf, shownBy } from "./views/route.js";

const QUEUES = { "chance 1": "The surest first", "lesson ": "What teaches most" };
// An address has room for only so many. The earliest then come round again.
const MOST_PASSED = 100;

let passed = [];

export function startPassing() {
  passed = [];
}

export const queueName = (route) => route.show === "open" && QUEUES[`${route.sort} ${route.down}`];

export const listName = (route, total) =>
  (queueName(route) ? `${queueName(route)} · ${numeral(total)} left` : `${counted(total, "document")} in this list`);

export function following(route, skip = false) {
  if (skip && queueName(route)) passed = [...passed, route.id].slice(-MOST_PASSED);
  const show = shownBy(route, openCount(project.status) > 0);
  return get("following", { ...queryOf(route), show, id: route.id, skip, passed: queueName(route) ? passed : [] });
}

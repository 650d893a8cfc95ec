// The dated documents that are most like one. `action(parallel)` may add a control to each.
import { el, note } from "./dom.js";
import { linkTo } from "./route.js";

export function parallels(found, tag, action) {
  if (!found?.length) return null;
  const item = (one) => el("li", { class: "neighbour" },
    el("p", {}, el("strong", {}, one.date), " · ",
      one.linked ? el("a", { href: linkTo({ id: one.id }) }, one.heading || one.id) : one.id,
      one.cited && " · cited in the reason", action && [" · ", action(one)]),
    note(one.excerpt));
  return [el(tag, {}, "Parallels"), el("ul", { class: "parallels" }, found.map(item))];
}

// A person's decision, in words: what, by whom, why, and on what evidence.
import { el, note } from "./dom.js";
import { listed } from "./names.js";
import { linkTo } from "./route.js";

export const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function described({ kind, name, cert }) {
  if (kind === "postponed") return "Put off";
  if (kind === "noted") return name ? `Opinion: ${name}` : "Note";
  const verb = { decided: "Decided", kept: "Kept the catalogue’s", accepted: "Accepted the model’s" }[kind];
  return `${verb} ${name}${cert && ` (${cert})`}`;
}

// Whoever imports a table has not decided its rows.
export function author({ kind, resp, who, what }) {
  if (kind === "accepted") return `no person has checked it; accepted by ${who}`;
  return ["imported", "settled"].includes(what) ? `${resp || "Unnamed"}, ${what} by ${who}` : resp;
}

export const grounds = ({ note: text, cites, off }) => [
  text && el("p", { class: "said" }, text),
  cites?.length > 0 && note("Cites ", cites.map((id, at) => [at > 0 && ", ", el("a", { href: linkTo({ id }) }, id)]), "."),
  off?.length > 0 && note(`Decided with the evidence of ${listed(off)} switched off.`),
];

export const standingView = (entry) => el("div", { class: `standing ${entry.kind}` },
  el("p", {}, el("strong", {}, described(entry)), ` · ${author(entry)} · ${when(entry.time)}`), grounds(entry));

// What the decision form proposes until the editor says otherwise. It touches no page.
import { bandOf } from "./views/rules.js";

const CERTS = { sure: "high", likely: "medium", unsure: "low" };
const UNARGUED = "medium";

// The chance that all the evidence gives, so that switching a source off makes nothing surer.
export function suggestedCert(chosen, now, withAll) {
  const [shown, whole] = [now, withAll].map((entry) => entry.candidates?.find((one) => one.written === chosen));
  return shown ? CERTS[bandOf(Math.min(shown.chance, whole?.chance ?? 0))] : UNARGUED;
}

// A note argues for one date: an earlier decision's for that, and the model's for its own year.
export function suggestedNote(chosen, typed, entry, own) {
  if (own && (chosen === "kept" ? own.kind === "kept" : own.written === (chosen === "typed" ? typed : chosen))) return own.note;
  return entry.candidates?.find((one) => one.written === chosen)?.isInYear ? entry.footnote ?? "" : "";
}

// The form as the editor left it: a draft, or a decision that was undone, or the one that stands.
export function startingState(draft, history) {
  const own = history.filter((entry) => ["decided", "kept"].includes(entry.kind));
  const undone = own[0]?.undone && own[0] === history[0] ? own[0] : null;
  const earlier = undone ?? own.find((entry) => entry.stands || entry.withheld);
  const from = earlier && {
    picked: earlier.kind === "kept" ? "kept" : "typed",
    typed: earlier.kind === "kept" ? "" : earlier.written,
    cert: earlier.cert,
    cites: earlier.cites,
  };
  return { earlier, state: { picked: null, typed: "", cert: null, note: null, cites: [], ...from, ...draft } };
}

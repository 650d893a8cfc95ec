import assert from "node:assert/strict";
import { test } from "node:test";

import "./rules.js";
import { startingState, suggestedCert, suggestedNote } from "../../src/docdater/app/static/suggestions.js";

const answer = (chance) => ({
  footnote: "The model’s argument.",
  candidates: [{ written: "1860", chance, isInYear: true }, { written: "1861", chance: 1 - chance, isInYear: false }],
});
const DECIDED = { kind: "decided", written: "1858", cert: "low", note: "For 1858.", cites: ["L1"], stands: true };

test("the certainty follows the chance, and a typed date is not taken for sure", () => {
  const sure = answer(0.95);
  assert.deepEqual(["1860", "1861", "typed", "kept"].map((chosen) => suggestedCert(chosen, sure, sure)), ["high", "low", "medium", "medium"]);
});

test("switching a source off never raises the certainty", () => {
  assert.equal(suggestedCert("1860", answer(0.95), answer(0.5)), "medium");
  assert.equal(suggestedCert("1860", answer(0.95), { candidates: [] }), "low");
});

test("the model's argument is offered for its own year alone", () => {
  const notes = ["1860", "1861", "typed", "kept"].map((chosen) => suggestedNote(chosen, "1859", answer(0.9)));
  assert.deepEqual(notes, ["The model’s argument.", "", "", ""]);
});

test("an earlier note stays only with the date that it argues for", () => {
  assert.deepEqual(["1858", "1859"].map((typed) => suggestedNote("typed", typed, answer(0.9), DECIDED)), ["For 1858.", ""]);
});

test("the form starts from a draft, or from what was just undone, or from what stands", () => {
  const undone = { ...DECIDED, written: "1857", stands: false, undone: true };
  assert.equal(startingState(null, [DECIDED]).state.typed, "1858");
  assert.equal(startingState(null, [undone, DECIDED]).state.typed, "1857");
  assert.equal(startingState({ typed: "18" }, [undone, DECIDED]).state.typed, "18");
  assert.equal(startingState(null, [{ ...DECIDED, kind: "accepted" }]).state.picked, null);
});

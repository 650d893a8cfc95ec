import assert from "node:assert/strict";
import { test } from "node:test";

import "./rules.js";
import { pieces } from "../../src/docdater/reporting/report/views/footnote.js";
import { dayName, percent, spanName } from "../../src/docdater/reporting/report/views/names.js";
import { linkTo, queryOf, shownBy } from "../../src/docdater/reporting/report/views/route.js";
import { listRows } from "../../src/docdater/reporting/report/views/rows.js";
import { hitsIn, phrasesOf } from "../../src/docdater/reporting/report/views/search.js";
import { pullMarks, stretches } from "../../src/docdater/reporting/report/views/stretches.js";

const ROUTE = { q: "", show: "", certainty: "any", column: "", value: "", first: "", sort: "", down: "", page: "0" };
const entry = (id, year, more) =>
  ({ id, year, chance: 0.5, status: "undated", catalogue: "", extra: {}, text: ["Dear friend"], ...more });
const DOCUMENTS = [
  entry("a", 1860, { best: { order: 18601102 }, chance: 0.8 }),
  entry("b", 1860, { best: { order: 18600304 }, warning: "short" }),
  entry("c", 1859, { status: "decided", placed: 1871, extra: { sender: "Łukasz" } }),
];
const ids = (changes) => listRows(DOCUMENTS, { ...ROUTE, ...changes }).rows.map((row) => row.id);

test("a search folds case, accents and letters that have none to take off", () => {
  for (const [text, query] of [["Straße", "strasse"], ["Łódź", "lodz"], ["ΛΌΓΟΣ", "λογος"], ["ἀρχή", "αρχη"]]) {
    assert.deepEqual(hitsIn(`in ${text}.`, phrasesOf(query)), [[3, 3 + text.length]]);
  }
});

test("a phrase needs its words in order", () => {
  assert.deepEqual(hitsIn("war cold, cold war", phrasesOf('"cold war"')), [[10, 18]]);
});

test("a search finds a year among the answers, and a decided one in place of the model's", () => {
  assert.deepEqual([ids({ q: "1860" }), ids({ q: "1871" }), ids({ q: "1859" })], [["a", "b"], ["c"], []]);
});

test("filters and thresholds are those that the page was given", () => {
  assert.deepEqual([ids({ show: "warned" }), ids({ certainty: "sure" }), ids({ show: "open" })], [["b"], ["a"], ["a", "b"]]);
  assert.deepEqual(ids({ column: "sender", value: "lukasz" }), ["c"]);
});

test("sorting goes by the day, and a page past the end is the last", () => {
  assert.deepEqual([ids({ sort: "year" }), ids({ sort: "year", page: "9" })], [["c", "b"], ["a"]]);
});

test("a list starts with the open documents, but a search looks at all", () => {
  assert.deepEqual([ROUTE, { ...ROUTE, q: "x" }, { ...ROUTE, show: "dated" }].map((route) => shownBy(route, true)), ["open", "all", "dated"]);
  assert.equal(shownBy(ROUTE, false), "all");
});

test("an address holds only what differs from the usual", () => {
  assert.deepEqual(queryOf({ ...ROUTE, q: "x", id: "a" }), { q: "x" });
  assert.equal(linkTo({ id: "a/b?#", page: 2 }, {}), "#a%2Fb%3F%23?page=2");
});

test("overlapping marks lose no text", () => {
  const found = stretches("abcdef", [[1, 4, "shared"], [3, 9, "hit"]]);
  assert.deepEqual(found.map(([text, over]) => [text, over.length]), [["a", 0], ["bc", 1], ["d", 2], ["ef", 1]]);
  assert.deepEqual(pullMarks(["a ", ["word", -2]]), [[2, 6, "earlier", 0.55]]);
});

test("a footnote is cut at its citations, in any order", () => {
  const [one, other] = [{ id: "1", words: "the reply" }, { id: "2", words: "the letter" }];
  assert.deepEqual(pieces("By the letter and the reply.", [one, other, { id: "3", words: "absent" }]), ["By ", other, " and ", one, "."]);
});

test("days, spans and chances are named", () => {
  assert.deepEqual([dayName(18591118), dayName(-440000 + 315)], ["18 November 1859", "15 March 44 BCE"]);
  assert.deepEqual([spanName(-44, 14), percent(0.999)], ["44 BCE–14 CE", "over 99%"]);
});

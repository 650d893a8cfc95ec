// The report's documents, filtered and ordered in the browser as the app's server does it.
import { bandOf, isShown, rules } from "./rules.js";
import { hitsIn, phrasesOf, wordsOf } from "./search.js";
import { plainText } from "./stretches.js";

const SORT_KEYS = {
  id: (entry) => entry.id,
  year: (entry) => entry.best?.order ?? (entry.year ? entry.year * 10000 : entry.period),
  status: (entry) => entry.status,
  best: (entry) => entry.best?.order,
  chance: (entry) => entry.chance,
  range: (entry) => entry.earliest && entry.latest - entry.earliest,
  catalogue: (entry) => entry.catalogueYear,
  warning: (entry) => (entry.suspect ? " " : entry.warning || null),
};
const AROUND_A_HIT = 60;

const spaced = (words) => ` ${words.join(" ")} `;
const yearOf = (entry) => entry.placed ?? entry.year ?? undefined;
const inYears = (route) => (entry) => !route.first || (+route.first <= yearOf(entry) && yearOf(entry) <= +route.last);

function holds(entry, phrases) {
  entry.searched ??= [entry.id, entry.catalogue, `${entry.placed ?? entry.year ?? ""}`, ...Object.values(entry.extra), plainText(entry.text)]
    .map((part) => spaced(wordsOf(part))).join("|");
  return phrases.every((phrase) => entry.searched.includes(spaced(phrase)));
}

function passes(route) {
  const phrases = phrasesOf(route.q);
  const value = route.column ? wordsOf(route.value) : [];
  return (entry) => isShown(route.show, entry)
    && (!rules.chances[route.certainty] || (entry.chance !== null && bandOf(entry.chance) === route.certainty))
    && (!value.length || spaced(wordsOf(`${entry.extra[route.column] ?? ""}`)).includes(spaced(value)))
    && (!phrases.length || holds(entry, phrases));
}

function sorted(entries, route) {
  const key = SORT_KEYS[route.sort];
  if (!key) return entries;
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
  const isEmpty = (entry) => (key(entry) ?? null) === null;
  return entries.sort((a, b) => isEmpty(a) - isEmpty(b) || (route.down ? -1 : 1) * compare(key(a), key(b)));
}

function withExcerpt(entry, phrases) {
  const text = plainText(entry.text);
  const [hit] = hitsIn(text, phrases);
  if (!hit) return entry;
  const before = text.slice(0, hit[0]).slice(-AROUND_A_HIT).replace(/^\S*\s/, "…");
  const after = text.slice(hit[1], hit[1] + AROUND_A_HIT).replace(/\s\S*$/, "…");
  return { ...entry, excerpt: before + text.slice(...hit) + after };
}

// Those of the column among the documents that pass the other filters, with what each lists.
function commonValues(documents, route) {
  const cells = documents.filter(passes({ ...route, value: "" })).filter(inYears(route))
    .map((entry) => `${entry.extra[route.column] ?? ""}`);
  const held = new Map();
  for (const value of cells.flatMap((cell) => cell.split(";")).map((one) => one.trim())) {
    if (wordsOf(value).length) held.set(value, (held.get(value) ?? 0) + 1);
  }
  const searched = cells.map((cell) => spaced(wordsOf(cell)));
  return [...held].sort((a, b) => b[1] - a[1]).slice(0, rules.commonValues).map(([value]) => {
    const own = spaced(wordsOf(value));
    return [value, searched.filter((cell) => cell.includes(own)).length];
  });
}

export function listRows(documents, route) {
  const passing = documents.filter(passes(route));
  const byYear = new Map();
  for (const year of passing.map(yearOf)) if (year) byYear.set(year, (byYear.get(year) ?? 0) + 1);
  const rows = sorted(passing.filter(inYears(route)), route);
  const page = Math.max(Math.min(Math.trunc(+route.page) || 0, Math.ceil(rows.length / rules.rowsAPage) - 1), 0);
  const shown = rows.slice(page * rules.rowsAPage, (page + 1) * rules.rowsAPage);
  return {
    rows: shown.map((entry) => withExcerpt(entry, phrasesOf(route.q))), total: rows.length, page, byYear,
    values: route.column ? commonValues(documents, route) : [],
  };
}

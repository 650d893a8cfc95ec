// How the sources were read: what is unsure, the counts, the bad rows, and the first documents.
import { pageLink, project } from "./status.js";
import { lines, plainTable } from "./tables.js";
import { button, el, note, warning } from "./views/dom.js";
import { counted, listed, numeral, spanName } from "./views/names.js";
import { linkTo } from "./views/route.js";

const KINDS = [["dated", "dated to a year or better"], ["vague", "vaguely dated"], ["undated", "undated"],
  ["accepted", "dated by a model"]];

const quotations = (examples) => examples.map((one) => `“${one}”`).join(", ");

export function questionView({ text, examples, answers }, answered, dismiss) {
  const answer = (one) => el("li", {}, button(one.label, answered(one.options)),
    one.examples?.length > 0 && el("span", { class: "note" }, ` ${quotations(one.examples)}`));
  return el("section", { class: "question" }, el("p", {}, el("strong", {}, text)), examples.length > 0 && note(quotations(examples)),
    el("ul", {}, answers.map(answer)), el("p", {}, button("Leave it as it is", dismiss(text), { class: "plain" })));
}

const writtenDates = ({ name, documents, withYear, examples }) => el("p", {},
  `With a ${name} that was read: ${numeral(documents)}`.replace(/ a (?=[aeiou])/i, " an "),
  documents > 0 && `, of which ${numeral(withYear)} give a year. For example ${quotations(examples)}`, ".");

function examplesTable(label, examples) {
  const row = (one) => [el("a", { href: linkTo({ id: one.id }, {}) }, one.id), one.catalogue, one.date, one.dateline,
    el("span", { class: "opening" }, one.opening)];
  return plainTable(label, ["Id", "Date as written", "Read as", "Dateline", "Text"], examples.map(row));
}

export function readingSummary(read) {
  const { counts } = project.status;
  const { changes, statuses } = read;
  const found = KINDS.filter(([kind]) => statuses[kind]).map(([kind, name]) => `${numeral(statuses[kind])} ${name}`);
  return el("section", { id: "summary" },
    el("h2", {}, "How they were read"),
    el("p", {}, el("strong", {}, counted(counts.all, "document")), `: ${listed(found)}.`,
      read.span && ` The dates span ${spanName(...read.span)}.`, read.empty > 0 && ` Without any text: ${numeral(read.empty)}.`),
    el("p", { class: "actions" }, pageLink("", "Next: review the answers", { class: "button primary" })),
    changes && el("p", {}, `Since the reading before: ${numeral(changes.added)} new, ${numeral(changes.removed)} gone, `,
      `${numeral(changes.changed)} with a changed text.`),
    counts.gone > 0 && warning("Kept for texts that are no longer among the sources: ", pageLink("history", counted(counts.gone, "decision")), "."),
    read.repeatedCount > 0 && [
      warning(`Texts that are here more than once: ${numeral(read.repeatedCount)}. If a file was added twice, remove one from the sources.`),
      lines("Repeated texts", read.repeated)],
    read.datelines && [read.datelines, ...read.clues].map(writtenDates),
    read.oddCount > 0 && [warning(`Dates far from all the others, or from their own dateline: ${numeral(read.oddCount)}. Check them.`),
      examplesTable("Odd dates", read.odd)],
    read.badCount > 0 && [
      warning(`Bad rows and files that were left out: ${numeral(read.badCount)}. Mend the original, and add it again.`),
      lines("Bad rows", read.bad),
      read.badCount > read.bad.length && note(`The first ${numeral(read.bad.length)} are listed.`),
    ],
    read.notices.length > 0 && lines("Notices", read.notices),
    examplesTable("The first documents", read.examples));
}

// How far the model can be trusted, in words and a plot.
import { lines, plainTable } from "./tables.js";
import { barChart, chartKey } from "./views/bars.js";
import { el, note, warning } from "./views/dom.js";
import { counted, numeral, sentence } from "./views/names.js";
import { linkTo } from "./views/route.js";

const BANDS = { sure: "Sure: 90% or more", likely: "Likely: 50–90%", unsure: "Unsure: under 50%" };

const share = (part) => `${Math.round(part * 100)}%`;
const years = (amount) => `${amount.toFixed(1)} years`;
const distance = (step) => (step.years ? `within ${counted(step.years, "year")}` : "the right year");

function plot(within) {
  const items = within.map((step) => ({
    label: `${distance(step)}: ${share(step.model)}, and ${share(step.guess)} by guessing`,
    parts: [[step.model, "ours"], [step.guess, "training"]],
    tick: step.years ? `±${step.years}` : "exact",
    caption: share(step.model),
  }));
  return el("div", { class: "trust-plot" },
    chartKey(["ours", "the model’s likeliest year"], ["training", "always guessing the middle year"]),
    barChart(`How often the year is near the truth: ${items.map((item) => item.label).join("; ")}`, items));
}

const nextStep = () => el("p", { class: "actions" }, el("a", { href: "#", class: "button primary" }, "Next: review the documents"));

function measured({ accuracy, guess, documents, examples }) {
  const between = (ends, name) => (ends ? ` (${ends.map(name).join(" to ")})` : "");
  return el("p", {}, `It learnt from ${counted(documents, "dated document")}, and dated `,
    `${examples < documents ? numeral(examples) : "each"} of them as if it were undated. `,
    accuracy.exact_interval
      && ["It found ", el("strong", {}, `the right year for ${share(accuracy.exact)}`), `${between(accuracy.exact_interval, share)}. `],
    `On average it was ${years(accuracy.mean_error)} off${between(accuracy.error_interval, (end) => end.toFixed(1))}, `,
    `where always guessing the middle year is ${years(guess.mean_error)} off. Its 90% range was `,
    `${years(accuracy.width)} wide on average, and held the true date ${share(accuracy.coverage)} of the time.`);
}

export function trustView(trust) {
  const { accuracy, guess, within, bands, sources } = trust;
  const heading = [el("h2", {}, "How far it can be trusted"), trust.basis && note(trust.basis.join(" "))];
  if (!accuracy) {
    return el("section", { id: "trust" }, heading,
      el("p", {}, "That can be measured from 20 dated documents on. Until then, go by the ranges and the reasons. ",
        "Each date that you decide helps with the others."),
      !trust.bounded && warning("Nothing in the collection names a year. Give the first and last possible year below."),
      trust.warnings.length > 0 && lines("Warnings of the training", trust.warnings.map(sentence)), nextStep());
  }
  const band = ([name, { answers, right }]) =>
    [BANDS[name], share(answers / trust.examples), answers ? `${share(right / answers)} of ${numeral(answers)}` : "–"];
  const source = (one) => [one.source, ...(one.kept ? [share(one.exact), years(one.mean_error)] : ["adds nothing", "not used"])];
  return el("section", { id: "trust" }, heading, measured(trust),
    accuracy.mean_error > 0.8 * guess.mean_error
      && warning("That is hardly better than guessing. Date more documents, or add columns as evidence."),
    trust.differs && warning("The undated documents differ from the dated ones, so expect larger errors on them. ",
      "Your own decisions are the best remedy."),
    trust.suspects > 0 && el("p", {}, "The collection contradicts the catalogue in places: ",
      el("a", { href: linkTo({ show: "suspect" }, {}) }, `list ${counted(trust.suspects, "suspect date")}`), "."),
    trust.warnings.length > 0 && lines("Warnings of the training", trust.warnings.map(sentence)),
    nextStep(),
    el("h3", {}, "How many years off"),
    note(`Of ${counted(trust.examples, "dated document")}, each held out of the learning: the share that came this close.`),
    plot(within),
    el("h3", {}, "What its chances mean"),
    plainTable("Answers by their chance", ["When it said", "Share of answers", "The year was right in"],
      Object.entries(bands).map(band)),
    el("h3", {}, "What each source adds to those above it"),
    note("Here a year counts as right anywhere within a vague date."),
    plainTable("Sources of evidence", ["Source", "Right year", "Mean error"], sources.map(source)));
}

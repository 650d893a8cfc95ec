// Deciding one document: a candidate, a typed date, the catalogue's, or not yet.
import { get, post, Refusal } from "./api.js";
import { draftOf, keepDraft } from "./drafts.js";
import { editorField } from "./editor.js";
import { errorBox, reporting } from "./messages.js";
import { startingState, suggestedCert, suggestedNote } from "./suggestions.js";
import { standingView } from "./views/decision.js";
import { button, choice, el, field, fill, note, refill } from "./views/dom.js";
import { percent } from "./views/names.js";
import { linkTo } from "./views/route.js";

const CERTS = [["high", "High"], ["medium", "Medium"], ["low", "Low"]];

const option = (value, label, checked, chance) => el("label", { class: "option", "--chance": chance ?? 0 },
  el("input", { type: "radio", name: "choice", value, checked, required: true, "data-key": value }),
  el("span", {}, label), chance !== undefined && el("span", { class: "chance" }, percent(chance)));

function typedDate(value, onInput) {
  const meaning = el("small", { role: "status" });
  async function explain() {
    const typed = input.value;
    const asRead = ({ name, warning }) => `Read as ${name}${warning && `. It ${warning}.`}`;
    const said = typed.trim() && await get("date", { typed }).then(asRead, (e) => e.message);
    if (typed === input.value) fill(meaning, said);
  }
  const input = el("input", {
    name: "typed", maxlength: 200, placeholder: "18 Nov 1859, ca. 1860, before 1862", "aria-label": "Another date",
    autocomplete: "off", value,
    oninput: () => {
      onInput(input.value);
      explain();
    },
  });
  explain();
  return { input, node: el("div", { class: "field typed" }, input, meaning) };
}

// `saved(answer, what, restore)` follows a decision, and `restore()` brings back the form as it was typed.
// `refresh()` gives the document as it now is, and `off` is a set.
export function decisionForm(first, { saved, refresh, off }) {
  // A draft belongs to a text, which may come back under another id.
  const draftName = `decision ${first.digest} ${first.heading}`;
  const { earlier, state } = startingState(draftOf(draftName), first.history);
  const [error, conflict, cites, putOff] = [errorBox(), el("div", { role: "alert" }), el("div"), el("span")];
  let latest = first;
  let { revision } = first;

  // Only what the editor has set is in the state. The rest follows what is chosen.
  function change(changes) {
    Object.assign(state, changes);
    keepDraft(draftName, state);
    show(latest);
  }
  const certainty = choice(CERTS, null, { name: "cert", onchange: () => change({ cert: certainty.value }) });
  const options = el("div", { onchange: (event) => change({ picked: event.target.value }) });
  const typed = typedDate(state.typed, (text) => change({ picked: "typed", typed: text }));
  const text = el("textarea", { name: "note", rows: 4, maxlength: 20000, oninput: () => change({ note: text.value }) });

  function showConflict(entry, again) {
    const other = entry.history.find((one) => one.stands);
    const replace = reporting(error, () => {
      ({ revision } = entry);
      return again();
    });
    fill(conflict, other ? standingView(other) : note("It is now undecided."),
      entry.digest === first.digest && button("Replace it with mine", replace));
    conflict.scrollIntoView({ block: "nearest" });
  }

  async function save(kind, date) {
    const { resp, cert } = Object.fromEntries(new FormData(form));
    const isPutOff = kind === "postponed";
    const given = { kind, date, cert, resp, note: isPutOff ? state.note ?? "" : text.value, cites: state.cites, off: [...off] };
    try {
      const answer = await post("decisions", { id: first.id, digest: first.digest, revision, ...given });
      if (!isPutOff) keepDraft(draftName, null);
      const what = answer.name ? `${first.id} is dated ${answer.name}.` : `${first.id} is put off.`;
      await saved(answer, what, () => keepDraft(draftName, state));
    } catch (refusal) {
      if (refusal instanceof Refusal && refusal.status === 409) {
        state.picked = new FormData(form).get("choice");
        showConflict(await refresh(), () => save(kind, date));
      }
      throw refusal;
    }
  }
  const submit = reporting(error, () => {
    const chosen = new FormData(form).get("choice");
    if (chosen === "kept") return save("kept", "");
    return save("decided", chosen === "typed" ? typed.input.value : chosen);
  });
  const postpone = reporting(error, () => save("postponed", ""));
  // A key that is held down would go on to decide what has not been read.
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.target !== text && event.preventDefault();
  const form = el("form", { id: "decision", onsubmit: submit, onkeydown },
    el("fieldset", {}, el("legend", {}, "Your decision"), options, typed.node),
    el("div", { class: "fields pair" }, field("Certainty", certainty), editorField()),
    field("Note", text), cites, error, conflict,
    el("div", { class: "actions" }, el("button", { class: "primary" }, "Decide"), putOff, note("Ctrl+Enter decides.")));

  function cite(id, holds = true) {
    change({ cites: [...state.cites.filter((one) => one !== id), ...holds ? [id] : []] });
  }

  function show(entry) {
    const candidates = entry.candidates ?? [];
    const hasItsYear = entry.catalogue && !entry.narrowed && entry.status === "dated";
    if (state.picked && !["typed", "kept", ...candidates.map((one) => one.written)].includes(state.picked)) {
      Object.assign(state, { picked: "typed", typed: state.picked });
      typed.input.value = state.typed;
    }
    const chosen = state.picked ?? (hasItsYear ? "kept" : candidates.find((one) => one.isInYear)?.written ?? "typed");
    latest = entry;
    certainty.value = state.cert || suggestedCert(chosen, entry, off.size > offAtFirst ? first : entry);
    if (document.activeElement !== text) text.value = state.note ?? suggestedNote(chosen, state.typed, entry, earlier);
    refill(options,
      candidates.map(({ written, name, chance }) => option(written, name, written === chosen, chance)),
      entry.catalogue && option("kept", `Keep the catalogue’s ${entry.edition.label || entry.catalogue}`, chosen === "kept"),
      option("typed", "Another date", chosen === "typed"));
    refill(cites, state.cites.map((id) => note("Cites ", el("a", { href: linkTo({ id }) }, id), " ",
      button("✕", () => cite(id, false), { class: "plain", "aria-label": `Do not cite ${id}` }))));
    refill(putOff, button(entry.decided ? "Withdraw the date and put off" : "Put off", postpone, { "data-key": "put off" }));
  }
  const offAtFirst = off.size;
  show(first);
  return { node: form, show, cite };
}

// Deciding one document: a candidate, a typed date, the catalogue's, or not yet.
import { get, post, Refusal } from "./api.js";
import { editorField } from "./editor.js";
import { errorBox, reporting } from "./messages.js";
import { button, choice, el, field, fill, note, refill } from "./views/dom.js";
import { percent, yearName } from "./views/names.js";

const CERTS = [["high", "High"], ["medium", "Medium"], ["low", "Low"]];

const certOf = (chance = 1) => (chance >= 0.9 ? "high" : chance >= 0.5 ? "medium" : "low");

const option = (value, label, checked, chance) => el("label", { class: "option", "--chance": chance ?? 0 },
  el("input", { type: "radio", name: "choice", value, checked, required: true, "data-key": value }),
  el("span", {}, label), chance !== undefined && el("span", { class: "chance" }, percent(chance)));

function typedDate(onInput) {
  const meaning = el("small", { role: "status" });
  const input = el("input", {
    name: "typed", maxlength: 200, placeholder: "18 Nov 1859, ca. 1860, before 1862", "aria-label": "Another date",
    autocomplete: "off",
    oninput: async () => {
      const typed = input.value;
      onInput();
      const asRead = ({ name, warning }) => `Read as ${name}${warning && `. It ${warning}.`}`;
      const said = typed.trim() && await get("date", { typed }).then(asRead, (e) => e.message);
      if (typed === input.value) fill(meaning, said);
    },
  });
  return { input, node: el("div", { class: "field typed" }, input, meaning) };
}

// `saved(act, what)` follows a decision, and `conflict()` one that came too late.
export function decisionForm(first, saved, conflict) {
  const standing = first.history.find((entry) => entry.stands);
  const own = standing && standing.kind !== "accepted" ? standing : null;
  const error = errorBox();
  let picked = null;
  let latest = first;
  let isCertOwn = Boolean(own?.cert);
  const certainty = choice(CERTS, own?.cert, { name: "cert", onchange: () => { isCertOwn = true; } });
  const pick = (chosen) => {
    picked = chosen;
    suggest(chosen);
  };
  const options = el("div", { onchange: (event) => pick(event.target.value) });
  const typed = typedDate(() => {
    pick("typed");
    form.querySelector("[value=typed]").checked = true;
  });
  const text = el("textarea", { name: "note", rows: 5, maxlength: 20000 });
  let { revision } = first;
  let suggested = "";

  // Until the editor changes them, the certainty and the note follow what is chosen.
  function suggest(chosen) {
    const candidate = latest.candidates?.find((one) => one.written === chosen);
    if (!isCertOwn) certainty.value = certOf(candidate?.chance);
    if (text.value !== suggested) return;
    // The reason argues for the model's year, so beside any other date it says whose it is.
    const whose = candidate?.holdsYear || !latest.year ? "" : `The model proposed ${yearName(latest.year)}. `;
    suggested = own?.note || (latest.reason ? whose + latest.reason : "");
    text.value = suggested;
  }

  async function save(kind, date) {
    const { resp, cert } = Object.fromEntries(new FormData(form));
    // The model's reason is no note on a document that is only put off.
    const noted = kind === "postponed" && text.value === suggested && !own ? "" : text.value;
    try {
      const { act, name } = await post("decisions", { id: first.id, revision, kind, date, cert, resp, note: noted });
      await saved(act, name ? `${first.id} is dated ${name}.` : `${first.id} is put off.`);
    } catch (refusal) {
      if (refusal instanceof Refusal && refusal.status === 409) {
        picked = new FormData(form).get("choice");
        ({ revision } = await conflict());
      }
      throw refusal;
    }
  }
  const submit = reporting(error, () => {
    const chosen = new FormData(form).get("choice");
    if (chosen === "kept") return save("kept", "");
    return save("decided", chosen === "typed" ? typed.input.value : chosen);
  });
  const form = el("form", { id: "decision", onsubmit: submit },
    el("fieldset", {}, el("legend", {}, "Your decision"), options, typed.node),
    el("div", { class: "fields pair" }, field("Certainty", certainty), editorField()),
    field("Note", text), error,
    el("div", { class: "actions" }, el("button", { class: "primary" }, "Decide"),
      button("Put off", reporting(error, () => save("postponed", ""))), note("Ctrl+Enter decides.")));

  // What the editor has chosen or written survives a new answer.
  function show(entry) {
    const candidates = entry.candidates ?? [];
    const hasItsYear = entry.catalogue && !entry.narrowed && entry.status === "dated";
    if (picked && !["typed", "kept", ...candidates.map((one) => one.written)].includes(picked)) {
      typed.input.value = picked;
      picked = "typed";
    }
    const chosen = picked ?? (hasItsYear ? "kept" : candidates[0]?.written ?? "typed");
    latest = entry;
    suggest(chosen);
    refill(options,
      candidates.map(({ written, name, chance }) => option(written, name, written === chosen, chance)),
      entry.catalogue && option("kept", `Keep the catalogue’s ${entry.catalogue}`, chosen === "kept"),
      option("typed", "Another date", chosen === "typed"));
  }
  if (own?.written) [picked, typed.input.value] = ["typed", own.written];
  show(first);
  return { node: form, show };
}

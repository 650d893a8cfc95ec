// What has been typed and not yet sent. The project keeps it, so it outlives a page and the app.
import { get, post } from "./api.js";

const drafts = new Map();
const unsent = new Set();
let isSending = false;

const send = (name) => {
  unsent.delete(name);
  return post("drafts", { name, value: drafts.get(name) ?? null }, {}, { keepalive: true });
};

// One at a time, so that an older state never arrives last.
async function sendAll() {
  if (isSending) return;
  isSending = true;
  try {
    for (const name of unsent) await send(name);
  } finally {
    isSending = false;
  }
}

export async function loadDrafts() {
  for (const [name, value] of Object.entries(await get("drafts"))) drafts.set(name, value);
}

export const draftOf = (name) => drafts.get(name) ?? null;

// `null` throws it away.
export function keepDraft(name, value) {
  drafts.set(name, value);
  unsent.add(name);
  sendAll();
}

// Fill a form's named fields from its draft, and keep what is typed into them.
export function remembered(name, form) {
  for (const [field, value] of Object.entries(draftOf(name) ?? {})) {
    if (form.elements[field]) form.elements[field].value = value;
  }
  form.addEventListener("input", () => keepDraft(name, Object.fromEntries(new FormData(form))));
  return form;
}

addEventListener("pagehide", () => [...unsent].forEach(send));

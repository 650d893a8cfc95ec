// Talking to the server. Addresses are relative, so they carry the token of the page's own.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return `api/${path}?${new URLSearchParams(pairs)}`;
}

async function call(path, query, options) {
  let response;
  try {
    response = await fetch(address(path, query), options);
  } catch {
    throw new Refusal("docdater does not answer. Start it again, and open the address that it prints. "
      + "Every decision that it confirmed is saved.", 0);
  }
  const body = await response.json().catch(() => null);
  if (response.ok) return body;
  throw new Refusal(body?.error ?? `docdater failed (${response.status}). Its own window says why.`, response.status);
}

export const get = (path, query) => call(path, query);
export const remove = (path, query) => call(path, query, { method: "DELETE" });
export const put = (path, query, file) => call(path, query, { method: "PUT", body: file });
export const post = (path, values, query, more) => call(path, query, {
  ...more, method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(values),
});

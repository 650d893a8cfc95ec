// The address holds the whole view, as #ID?filters, so that Back, Forward and links work.

const DEFAULTS = {
  view: "", q: "", show: "", certainty: "any", column: "", value: "", first: "", last: "",
  sort: "", down: "", page: "0", exchange: "", also: "",
};

function decoded(id) {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

export function currentRoute() {
  const [, id, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(query)), id: decoded(id) };
}

// The parts of a route that differ from the default, without the document.
export function queryOf(route) {
  const names = Object.keys(DEFAULTS).filter((name) => `${route[name] ?? DEFAULTS[name]}` !== DEFAULTS[name]);
  return Object.fromEntries(names.map((name) => [name, `${route[name]}`]));
}

// With no choice made, a list that `startsOpen` shows the open documents, and a search shows all.
export function shownBy(route, startsOpen) {
  const isNarrowed = ["q", "column", "first", "exchange"].some((name) => route[name]);
  return route.show || (startsOpen && !isNarrowed ? "open" : "all");
}

export function linkTo(changes, from = currentRoute()) {
  const route = { ...from, ...changes };
  const query = `${new URLSearchParams(queryOf(route))}`;
  return `#${encodeURIComponent(route.id ?? "")}${query && `?${query}`}`;
}

export function go(changes, { replace = false } = {}) {
  location[replace ? "replace" : "assign"](linkTo(changes));
}

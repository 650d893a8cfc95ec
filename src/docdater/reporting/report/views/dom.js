// Building elements. Users' text reaches a page only as text nodes, never as markup.

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      node.addEventListener(name.slice(2), value);
    } else if (name.startsWith("--")) {
      node.style.setProperty(name, value);
    } else if (value !== false && value !== null && value !== undefined) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity).filter(Boolean)) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

// As fill, but the focus goes to the new element with the same data-key.
export function refill(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(node, ...children);
  if (key) node.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export const note = (...parts) => el("p", { class: "note" }, ...parts);
export const warning = (...parts) => el("p", { class: "warning" }, ...parts);
export const field = (label, control, hint) =>
  el("label", { class: "field" }, el("span", {}, label), control, hint && el("small", {}, hint));

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

export const checkbox = (label, attributes) =>
  el("label", { class: "check" }, el("input", { type: "checkbox", ...attributes }), el("span", {}, label));

// Each option is [value, label].
export function choice(options, chosen, attributes = {}) {
  const option = ([value, label]) => el("option", { value, selected: value === chosen }, label);
  return el("select", attributes, options.map(option));
}

// What opens beside the text: another letter in full, or a scan.
import { address, get } from "./api.js";
import { guessAt } from "./exchange.js";
import { button, el, fill } from "./views/dom.js";
import { linkTo } from "./views/route.js";
import { textBox } from "./views/wording.js";

export function companion(query) {
  const node = el("section", { id: "companion", hidden: true, "aria-label": "Beside the text" });

  function open(title, content, { focus = true } = {}) {
    const opener = document.activeElement;
    const close = () => {
      node.hidden = true;
      opener?.focus();
    };
    const heading = el("h2", { tabindex: -1 }, title);
    fill(node, el("div", { class: "heading" }, heading, button("Close", close, { class: "plain" })), content);
    node.hidden = false;
    if (focus) {
      node.parentElement.scrollIntoView({ block: "nearest" });
      heading.focus();
    }
  }

  // `shared` marks the passages that it shares with the text.
  async function openLetter(id, shared = []) {
    const letter = await get("text", { id });
    const date = letter.decided || letter.catalogue || (letter.best ? guessAt(letter.best) : "undated");
    open([el("a", { href: linkTo({ id }) }, letter.heading || id), ` · ${date}`],
      textBox({ ...letter, marks: [...letter.marks, ...shared], isBeside: true }, query));
  }

  function openScans({ id, scans }, options) {
    const page = (name, number) => {
      const href = address("scan", { id, number });
      // Browsers show no TIFF, so such a scan is handed to another program.
      return /\.tiff?$/i.test(name)
        ? el("p", {}, el("a", { href, download: name.split("/").at(-1) }, `Download ${name}`))
        : el("a", { href, target: "_blank" }, el("img", { src: href, alt: `Scan ${name}; opens at full size`, loading: "lazy" }));
    };
    open("Scan", el("div", { class: "scans" }, scans.map(page)), options);
  }
  return { node, openLetter, openScans };
}

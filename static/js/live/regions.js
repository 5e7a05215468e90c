// A region is an element whose HTML the server sends whole, under the name in its `data-region`.

import { announce } from "../board/announce.js";

const CONTROLS = "a, button:enabled, summary, input, [tabindex]";

/** @type {WeakMap<Element, { html: string, parts: [string, Element][] }>} Each as it last came. */
const known = new WeakMap();

/** @param {Element} parent */
const read = (parent, children = parent.children) => ({
  html: parent.innerHTML.trim(),
  parts: Array.from(children, (part) => /** @type {[string, Element]} */ ([part.outerHTML, part])),
});

/** @param {string} html */
export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html });
}

/** @param {Element} root */
export function noteRegions(root) {
  for (const region of root.querySelectorAll("[data-region]")) {
    if (!known.has(region)) known.set(region, read(region));
  }
}

/**
 * @param {Element} root
 * @param {Record<string, any>} regions By name. Other keys are passed over.
 */
export function fillRegions(root, regions) {
  for (const [name, html] of Object.entries(regions)) {
    const region = root.querySelector(`[data-region="${name}"]`);
    if (region) fill(region, html);
  }
}

/**
 * A child that comes again as it was is left alone, even if it has since been put away.
 * @param {Element} region
 * @param {string} html
 */
function fill(region, html) {
  const template = parse(html);
  const [before, now] = [known.get(region), read(template, template.content.children)];
  if (before?.html === now.html) return;
  known.set(region, now);
  const restore = keepState(region);
  /** @type {Node[]} */
  let nodes = [...template.content.childNodes];
  for (const part of now.parts) {
    const at = before?.parts.findIndex(([source]) => source === part[0]) ?? -1;
    const old = at < 0 ? null : before?.parts.splice(at, 1)[0][1];
    if (!old) continue;
    nodes = nodes.flatMap((node) => (node !== part[1] ? node : old.isConnected ? old : []));
    part[1] = old;
  }
  for (const child of [...region.childNodes]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, at) => {
    if (region.childNodes[at] !== node) region.insertBefore(node, region.childNodes[at] ?? null);
  });
  restore();
  if (region.hasAttribute("data-announce")) {
    const lines = Array.from(region.querySelectorAll("h2, p, li"), (line) => line.textContent);
    announce(lines.map((line) => line?.trim()).join(" "));
  }
}

/**
 * Returns what puts back the focus, the scrolling and the open disclosures.
 * @param {Element} region
 */
function keepState(region) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const controls = () => [...region.querySelectorAll(CONTROLS)];
  const namesakes = () => controls().filter((each) => each.textContent === focused?.textContent);
  const wasAlone = focused && namesakes().length === 1;
  const open = Array.from(region.querySelectorAll("details[open]"), (each) => each.id);
  const across = region.querySelector(".scrolls")?.scrollLeft;
  const wasAtEnd =
    region.getAttribute("role") === "log" &&
    region.scrollHeight - region.scrollTop - region.clientHeight < 30;
  return () => {
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    if (across) region.querySelector(".scrolls")?.scrollTo(across, 0);
    if (wasAtEnd) region.scrollTop = region.scrollHeight;
    if (!focused || focused === document.activeElement) return;
    // Never some other button: a second press of the key would land on it.
    const twin =
      controls().find((each) => keyOf(each) === keyOf(focused)) ??
      (wasAlone && namesakes().length === 1 ? namesakes()[0] : null) ??
      document.querySelector('.board [tabindex="0"]') ??
      document.getElementById("content");
    /** @type {HTMLElement} */ (twin).focus({ preventScroll: true });
  };
}

/** @param {Element} control */
function keyOf(control) {
  const own = control.id || control.getAttribute("value") || control.getAttribute("href");
  return (
    own ||
    `${control.closest("[id]")?.id} ${control.tagName} ${control.matches(".scrolls") || control.textContent}`
  );
}

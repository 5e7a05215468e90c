import { announce } from "../board/announce.js";

/** The parts of the page that the server sends whole, by name. */
export class Regions {
  #root;
  /** Each as it last came. What has been put away since does not come back unless it changes. */
  #known = new Map();

  constructor(root) {
    this.#root = root;
    for (const region of root.querySelectorAll("[data-region]")) this.#known.set(region, region.cloneNode(true));
  }

  update(regions) {
    for (const [name, html] of Object.entries(regions)) {
      const region = this.#root.querySelector(`[data-region="${name}"]`);
      const fresh = parse(html);
      if (!region || isSame(this.#known.get(region), fresh)) continue;
      this.#known.set(region, fresh.cloneNode(true));
      replaceKeepingFocus(region, fresh);
      if ("announce" in region.dataset) announce(spoken(region));
    }
  }
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function isSame(region, fresh) {
  const [old, now] = [[...region.children], [...fresh.children]];
  return old.length === now.length && old.every((child, index) => child.isEqualNode(now[index]));
}

function replaceKeepingFocus(region, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceChildren(fresh);
  if (!focused) return;
  const controls = [...region.querySelectorAll("a, button:enabled, summary")];
  const twin = controls.find((control) => control.textContent === focused.textContent);
  // Never some other button: a second press of the key would land on it.
  const fallback = document.querySelector('.board [tabindex="0"]') ?? document.getElementById("content");
  (twin ?? fallback).focus({ preventScroll: true });
}

function spoken(region) {
  const lines = region.querySelectorAll("h2, p, li");
  return [...lines].map((line) => line.textContent.trim()).join(" ");
}

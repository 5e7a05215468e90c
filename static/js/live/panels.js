// Keeps each `data-panel` element live, for as long as it is in the page. Its regions are filled,
// and it then gets a `panel:news` event with all that changed, or with the `error` that ended it.

import { fillRegions, noteRegions } from "./regions.js";
import { socket } from "./socket.js";

/** @type {HTMLElement[]} */
let panels = [];

const follow = () => socket.send({ follow: panels.map((panel) => panel.dataset.panel) });

function survey() {
  const found = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-panel]")]);
  if (found.length === panels.length && found.every((each, at) => each === panels[at])) return;
  panels = found;
  panels.forEach(noteRegions);
  if (socket.table === null) socket.open("");
  follow();
}

socket.on("connection", () => panels.length && follow());
socket.on("message", ({ panels: news = {} }) => {
  for (const panel of panels) {
    const detail = news[panel.dataset.panel ?? ""];
    if (!detail) continue;
    fillRegions(panel, detail);
    panel.dispatchEvent(new CustomEvent("panel:news", { detail, bubbles: true }));
  }
});

// By then every script of the page has run, and so is listening.
document.addEventListener("DOMContentLoaded", () => {
  new MutationObserver(survey).observe(document.body, { childList: true, subtree: true });
  survey();
});

/**
 * @param {Element | Document} within
 * @param {(news: any, panel: HTMLElement) => void} handler
 */
export function onNews(within, handler) {
  within.addEventListener("panel:news", (event) =>
    handler(/** @type {CustomEvent} */ (event).detail, /** @type {HTMLElement} */ (event.target)),
  );
}

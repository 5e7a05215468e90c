// Keeps each `data-panel` element live, for as long as it is in the page. Its regions are filled,
// and it then gets a `panel:news` event with all that changed, or with the `error` that ended it.

import { fillRegions, noteRegions } from "./regions.js";
import { socket } from "./socket.js";

/** @type {HTMLElement[]} */
let panels = [];
/** @type {WeakMap<HTMLElement, Record<string, any>>} Each one's content, which patches refer to. */
const contents = new WeakMap();

const follow = () => socket.send({ follow: panels.map((panel) => panel.dataset.panel) });

function survey() {
  const found = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-panel]")]);
  if (found.length === panels.length && found.every((each, at) => each === panels[at])) return;
  panels = found;
  panels.forEach(noteRegions);
  if (socket.table === null) socket.open("");
  follow();
}

/**
 * Returns the news with each patch (`live/patches.py`) made into its whole text.
 * @param {HTMLElement} panel
 * @param {Record<string, any>} news
 */
function patched(panel, news) {
  const [content, whole] = [contents.get(panel) ?? {}, { ...news }];
  for (const [key, value] of Object.entries(news)) {
    if (!value?.patch) continue;
    /** @type {string[] | undefined} */
    const lines = content[key]?.split("\n");
    /** @type {(string | number[])[]} */
    const parts = value.patch;
    // A panel that has just taken another's place is about to be sent whole.
    if (!lines) delete whole[key];
    else whole[key] = parts.flatMap((p) => (Array.isArray(p) ? lines.slice(...p) : p)).join("\n");
  }
  contents.set(panel, Object.assign(content, whole));
  return whole;
}

socket.on("connection", () => panels.length && follow());
socket.on("message", ({ panels: news = {} }) => {
  for (const panel of panels) {
    const own = news[panel.dataset.panel ?? ""];
    if (!own) continue;
    const detail = patched(panel, own);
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

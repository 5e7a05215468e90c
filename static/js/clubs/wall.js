// An event's wall, sized for a projector.

import "../live/tiles.js";
import { follow } from "./news.js";

const GAP = 12;
const SMALLEST = 130;
/** A tile's height over its width: the board, and three lines under it. */
const SHAPE = 1.3;
const LINES = 50;

const root = /** @type {HTMLElement} */ (document.querySelector(".club"));
const list = /** @type {HTMLElement} */ (root.querySelector(".wall"));

function fit() {
  const count = list.children.length;
  const height = innerHeight - list.offsetTop;
  const sideFor = (/** @type {number} */ columns) => {
    const tall = height / Math.ceil(count / columns) - GAP;
    return Math.min((list.clientWidth + GAP) / columns - GAP, tall / SHAPE, tall - LINES);
  };
  const options = Array.from({ length: count }, (_, index) => index + 1);
  const best = options.reduce((one, other) => (sideFor(other) > sideFor(one) ? other : one), 1);
  list.toggleAttribute("data-fitted", count > 0 && sideFor(best) >= SMALLEST);
  list.style.setProperty("--columns", String(best));
  list.style.setProperty("--side", `${sideFor(best)}px`);
}

/**
 * A tile that stays is not moved, so that it keeps the focus and its place under a finger.
 * @param {string[]} tables
 */
function arrange(tables) {
  for (const tile of [...list.children]) {
    if (!tables.includes(tile.getAttribute("data-table") ?? "")) tile.remove();
  }
  for (const id of tables.filter((each) => !list.querySelector(`[data-table="${each}"]`))) {
    const link = `<a href="/t/${id}" data-region="tile"></a>`;
    list.insertAdjacentHTML(
      "beforeend",
      `<li data-table="${id}" data-panel="tile:${id}">${link}</li>`,
    );
  }
  fit();
}

follow(root, ({ tables }) => tables && arrange(tables));
addEventListener("resize", fit);
fit();

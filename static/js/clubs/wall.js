// An event's wall, sized for a projector.

import { Wall } from "../live/wall.js";
import { follow } from "./socket.js";

const GAP = 12;
const SMALLEST = 130;
/** A tile's height over its width: the board, and three lines under it. */
const SHAPE = 1.3;
const LINES = 50;

const root = /** @type {HTMLElement} */ (document.querySelector(".club"));
const list = /** @type {HTMLElement} */ (root.querySelector(".wall"));
const wall = new Wall(list);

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

follow(root, (news) => {
  wall.receive(news);
  if (!news.tables) return;
  root.querySelector("[data-status]")?.replaceChildren(news.status);
  fit();
});
addEventListener("resize", fit);
fit();

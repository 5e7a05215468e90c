// Counts down the clocks on a wall's tiles.

import { timeText } from "../table/clocks.js";
import { onNews } from "./panels.js";

const TICK_MS = 250;

/** @type {Map<HTMLElement, { left: number[], running: number[], heardAt: number }>} */
const clocks = new Map();

/** @param {HTMLElement} tile */
function tick(tile) {
  const clock = clocks.get(tile);
  if (!clock || !tile.isConnected) return clocks.delete(tile);
  const days = tile.closest("[data-days]")?.getAttribute("data-days");
  for (const face of tile.querySelectorAll("[data-clock]")) {
    const seat = Number(face.getAttribute("data-clock"));
    const spent = clock.running.includes(seat) ? performance.now() - clock.heardAt : 0;
    const text = timeText(clock.left[seat - 1] - spent, days);
    if (face.textContent !== text) face.textContent = text;
  }
}

onNews(document, ({ clock }, tile) => {
  if (clock) clocks.set(tile, { ...clock, heardAt: performance.now() });
  tick(tile);
});
setInterval(() => [...clocks.keys()].forEach(tick), TICK_MS);

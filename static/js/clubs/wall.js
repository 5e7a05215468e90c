// An event's wall: its boards come and go, one is enlarged, and the countdown runs.
// compat-ignore-file api.Navigator.wakeLock: it is asked for only where it exists.

import "../announcements/time.js";
import { onNews } from "../live/panels.js";
import "../live/tiles.js";
import { countDown } from "./countdown.js";
import { follow, NOT_FOUND } from "./news.js";

/** Each change of boards has the page name its panels again, which it may do 30 times a minute. */
const REST_MS = 2500;

const root = /** @type {HTMLElement} */ (document.querySelector(".screen"));
const list = /** @type {HTMLElement} */ (root.querySelector(".wall"));
const blank = /** @type {HTMLTemplateElement} */ (root.querySelector("template")).content;

/**
 * The latest that the server has said.
 * @type {{
 *   boards?: { table: string, result: string, is_spare: boolean }[],
 *   grid?: Record<string, number>,
 *   enlarged?: { table: string, label: string, is_featured: boolean } | null,
 * }}
 */
const wanted = {};
let isResting = false;

const tiles = () => /** @type {HTMLElement[]} */ ([...list.children]);

/** @param {string} table */
function newTile(table) {
  const tile = /** @type {HTMLElement} */ (blank.children[0].cloneNode(true));
  Object.assign(tile.dataset, { table, panel: `bare-tile:${table}` });
  tile.querySelector("a")?.setAttribute("href", `/t/${table}`);
  return tile;
}

/**
 * A tile that stays is not moved, so that it keeps the focus and its place under a finger.
 * @param {string[]} tables
 */
function replaceTiles(tables) {
  for (const tile of tiles()) if (!tables.includes(tile.dataset.table ?? "")) tile.remove();
  tables.forEach((table, at) => {
    const tile = tiles().find((each) => each.dataset.table === table) ?? newTile(table);
    if (list.children[at] !== tile) list.insertBefore(tile, list.children[at] ?? null);
  });
  rest();
}

/**
 * Only the enlarged tile has a commentary, and only while its table features one.
 * @param {HTMLElement | undefined} tile
 */
function placeCommentary(tile) {
  const shown = list.querySelector(".commentary");
  if (shown?.parentElement === tile) return;
  shown?.remove();
  if (!tile || isResting) return;
  const commentary = /** @type {HTMLElement} */ (blank.children[1].cloneNode(true));
  commentary.dataset.panel = `commentary:${tile.dataset.table}`;
  tile.prepend(commentary);
  rest();
}

function rest() {
  isResting = true;
  setTimeout(() => {
    isResting = false;
    arrange();
  }, REST_MS);
}

function arrange() {
  const { boards, grid, enlarged } = wanted;
  if (!boards || !grid || enlarged === undefined) return;
  const tables = boards.map((board) => board.table);
  const shown = tiles().map((tile) => tile.dataset.table);
  if (tables.join() !== shown.join()) {
    if (isResting) return;
    replaceTiles(tables);
  }
  Object.assign(list.dataset, grid);
  tiles().forEach((tile, at) => {
    tile.toggleAttribute("data-spare", boards[at].is_spare);
    tile.querySelector(".wall__result bdi")?.replaceChildren(boards[at].result);
    if (enlarged?.table === tables[at]) tile.dataset.enlarged = enlarged.label;
    else delete tile.dataset.enlarged;
  });
  placeCommentary(enlarged?.is_featured ? tiles()[tables.indexOf(enlarged.table)] : undefined);
}

/** Nobody touches a projector's computer all evening. A phone is left to sleep. */
function stayAwake() {
  if (document.hidden || !matchMedia("(min-width: 56rem)").matches) return;
  // compat-ignore api.WakeLock.request: without it, the screen sleeps as it is set to.
  navigator.wakeLock?.request("screen").catch(() => {});
}

const showCountdown = countDown(root);
follow(root, ({ countdown, code }) => {
  if (code === NOT_FOUND) root.querySelector(".join")?.remove();
  showCountdown(countdown);
});
onNews(root, (news, panel) => {
  if (panel !== root && panel !== list) return;
  Object.assign(wanted, news);
  arrange();
});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

// Steps through a game in the browser, and keeps the page's address and links on the move in view.

import { announce } from "../board/announce.js";
import { Board } from "../board/board.js";
import { isPlain, report, reportOffline, returnAfterLanguage } from "./pages.js";
import { Reels } from "./reels.js";
import { atPly, revealCurrentTurn, stepByKeys } from "./stepping.js";

const LOOK_AHEAD = 10;
// Browsers refuse to change the address very often, as a dragged slider would.
const ADDRESS_DELAY_MS = 150;

const root = document.querySelector(".play");
const board = new Board(root);
const reels = new Reels(root.dataset.reel, Number(root.dataset.framesAReel));
const byId = (id) => document.getElementById(id);
const slider = byId("slider");
const last = Number(slider?.max ?? 0);

let shown = Number(byId("moment").dataset.ply);
let wanted = shown;
let addressTimer;

const within = (ply) => Math.max(0, Math.min(last, ply));
const steps = (ply) => ({ first: 0, previous: within(ply - 1), next: within(ply + 1), last });

/** An address on this site, with the board turned as it is now. */
function turned(href) {
  const url = new URL(href, location.href);
  if (board.facing % 360) url.searchParams.set("facing", board.facing % 360);
  else url.searchParams.delete("facing");
  return url;
}

const address = (ply) => turned(String(ply));

async function go(ply) {
  wanted = ply;
  const frame = await reels.frame(ply).catch(() => null);
  if (ply !== wanted || ply === shown) return;
  if (frame === null) {
    wanted = slider.value = shown;
    return reportOffline();
  }
  // The move has been taken back since this page was drawn.
  if (!frame) return location.assign(address(ply));

  const from = board.fragments;
  const onward = ply === shown + 1;
  shown = ply;
  report();
  board.skip();
  board.update(frame.fragments);
  board.status(frame.status);
  if (onward) board.play(frame.events, { from });
  announce(frame.story.join(". ") || frame.status);
  markMove(frame);
  pointLinks();
  fetchAround();
}

function markMove({ awaited }) {
  slider.value = byId("step-count").textContent = shown;
  for (const end of ["x1", "x2"]) byId("timeline-now")?.setAttribute(end, shown);
  for (const bar of root.querySelectorAll("[data-seat]")) {
    bar.classList.toggle("is-awaited", awaited.includes(Number(bar.dataset.seat)));
  }
  byId("turns").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId(`turn-${shown}`)?.setAttribute("aria-current", "step");
  revealCurrentTurn();
}

function pointLinks() {
  for (const [name, ply] of Object.entries(steps(shown))) {
    Object.assign(byId(`step-${name}`), { href: address(ply), ariaDisabled: ply === shown ? "true" : null });
  }
  const copy = byId("copy-link").dataset;
  copy.copy = turned(new URL(shown, copy.copy));
  root.querySelector('#tabs [aria-current]').href = address(shown);
  const analyse = byId("analyse");
  if (analyse) analyse.href = atPly(analyse.href, shown);
  returnAfterLanguage(address(shown));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address(shown)), ADDRESS_DELAY_MS);
}

function fetchAround() {
  for (const reach of [-LOOK_AHEAD, LOOK_AHEAD]) reels.frame(within(shown + reach)).catch(() => {});
}

function turnBoard() {
  board.facing = (board.facing + Number(root.dataset.turnBy)) % 360;
  for (const link of root.querySelectorAll("[data-turns]")) {
    const name = link.matches("form") ? "action" : "href";
    link[name] = turned(link[name]);
  }
  pointLinks();
}

root.addEventListener("click", (event) => {
  const link = event.target.closest("a:is([data-step], [data-ply])");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  const { step, ply } = link.dataset;
  if (step === "turn") turnBoard();
  else go(step ? steps(wanted)[step] : Number(ply));
});

slider?.addEventListener("input", () => go(slider.valueAsNumber));
stepByKeys(root);
revealCurrentTurn();
fetchAround();

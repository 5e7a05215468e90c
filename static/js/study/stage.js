// Lessons and puzzles. Every link and form here works without this script, which only fetches the
// page that they lead to and brings the board over to it.

import { announce } from "../board/announce.js";
import { Board } from "../board/board.js";
import { submitted } from "../table/requests.js";
import { fetchPage, isPlain, report, reportRefusal, returnAfterLanguage, swapIn } from "./pages.js";

const root = document.querySelector(".play");
const board = new Board(root);
const moment = () => document.getElementById("moment");
const address = () => location.pathname + location.search;

/** By address, the pages that are one press away. */
let fetchedAhead = new Map();
let shownAddress = address();
let visits = 0;

function fetchAhead() {
  const urls = [...document.querySelectorAll("[data-ahead][data-go]")].map((link) => link.href);
  const fetched = (url) => fetchedAhead.get(url) ?? fetchPage(url).catch(() => null);
  fetchedAhead = new Map(urls.map((url) => [url, fetched(url)]));
}

/** Goes to `url`. A newer visit overtakes an older one. */
async function visit(url, { body, remember = "replaceState" } = {}) {
  const mine = ++visits;
  const early = body ? null : await fetchedAhead.get(url);
  const answer = early?.ok ? early : await fetchPage(url, body).catch(() => null);
  if (mine !== visits) return;
  if (answer?.ok) return show(answer.page, remember, Boolean(body));
  board.refuse();
  reportRefusal(answer?.page);
}

async function show(page, remember, moved) {
  const before = { ...moment().dataset, fragments: board.fragments };
  const state = JSON.parse(page.getElementById("board-state").textContent);
  const focused = document.activeElement;
  report();
  swapIn(page);
  const now = moment().dataset;
  if (now.url !== before.url) history[remember](null, "", now.url);
  shownAddress = address();
  returnAfterLanguage(shownAddress);

  board.skip();
  board.offer(null);
  board.facing = Number(now.facing);
  board.update(state.fragments);
  board.status(state.status);
  board.showOrder(state.order, { fixed: state.fixed });
  board.offer(state.menu, { seat: state.seat, sealing: state.sealing });
  announce(`${moment().textContent} ${state.menu ? root.querySelector(".prompt__line").textContent : ""}`);
  fetchAhead();
  // On a phone, the buttons that change the board lie below it.
  if (root.getBoundingClientRect().top < 0) scrollTo({ top: 0 });

  const gain = Number(now.ply) - Number(before.ply);
  // A move that shows what was fixed adds all the turns since then to the line.
  if (gain === 1 || (moved && gain > 1)) {
    await board.play(now.events, { from: before.fragments, narrated: moved && "narrated" in now });
  }
  settleFocus(focused);
}

/** Offers the way onward once a turn has played out, and catches a focus whose button has gone. */
function settleFocus(focused) {
  const lost = !focused.isConnected && document.activeElement === document.body;
  const target = root.querySelector("[data-focus]") ?? (lost && root.querySelector('.square[tabindex="0"]'));
  if (target) target.focus({ preventScroll: true });
}

/** A move is a new page in the history. */
function post(form, body) {
  return visit(form.action, { body, remember: "pushState" });
}

root.addEventListener("board:move", (event) => {
  event.preventDefault();
  const form = document.getElementById("board-form");
  const body = new FormData(form);
  body.set("move", event.detail.move);
  post(form, body);
});

root.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (!("go" in form.dataset)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await post(form, submitted(form, button));
  form.ariaBusy = null;
});

root.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-go]");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  visit(link.href);
});

addEventListener("popstate", () => address() !== shownAddress && visit(location.href));
fetchAhead();

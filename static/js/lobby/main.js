// Keeps the lists fresh while they are in view. Cards change in place. Tables come and go only
// when that can pull nothing from under a finger, or when the visitor asks.

import { setText } from "../board/dom.js";
import { Lists } from "./lists.js";

const AFTER_FAILURE_MS = 5000;

const lists = new Lists(document.getElementById("lists"));
// The page names the event that tells it of news, and so need not keep asking.
const { follows } = document.getElementById("lists").dataset;
const showLatest = document.getElementById("show-latest");
const offline = document.getElementById("offline");
let timer;
let isChecking = false;
let hasNews = false;

async function check({ justBack = false } = {}) {
  clearTimeout(timer);
  if (document.hidden || isChecking) return;
  isChecking = true;
  hasNews = false;
  let wait = null;
  try {
    const isOutdated = await lists.follow();
    const rebuilds = isOutdated && (justBack || lists.isEmpty) && !lists.hasFocus;
    if (rebuilds) await lists.rebuild();
    showLatest.hidden = !isOutdated || rebuilds;
  } catch {
    wait = AFTER_FAILURE_MS; // The next answer makes up for all that was missed.
  }
  isChecking = false;
  if (hasNews || wait) timer = setTimeout(check, wait ?? 0);
}

showLatest.addEventListener("click", async () => {
  await lists.rebuild().catch(() => location.reload());
  showLatest.hidden = true;
  lists.focus();
});

document.addEventListener("visibilitychange", () => check({ justBack: true }));
document.addEventListener(follows, ({ detail }) => {
  if (follows === "lobby" && !mustAsk(detail)) return;
  hasNews = true;
  check();
});

document.addEventListener("connection", ({ detail: { isOnline } }) => {
  setText(offline, !isOnline && lists.isCounting ? offline.dataset.words : "");
});

/** Takes in what the lobby's socket says. That is nearly always enough, and saves a request. */
function mustAsk({ redrawn = [], lineup, cards, isFirst }) {
  lists.redraw(redrawn);
  if (!lineup) return false;
  if (isFirst && !lists.agreesWith(cards)) return true; // Something changed while nobody listened.
  const isOutdated = lineup !== lists.lineup;
  if (isOutdated && lists.isEmpty) return true;
  showLatest.hidden = !isOutdated;
  return false;
}

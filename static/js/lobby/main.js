// Keeps the lists fresh while they are in view. Cards change in place. Tables come and go only
// when that can pull nothing from under a finger, or when the visitor asks.

import { Lists } from "./lists.js";

const EVERY_MS = 1500;
const AFTER_FAILURE_MS = 5000;

const lists = new Lists(document.getElementById("lists"));
const showLatest = document.getElementById("show-latest");
let timer;
let isChecking = false;

async function check({ justBack = false } = {}) {
  clearTimeout(timer);
  if (document.hidden || isChecking) return;
  isChecking = true;
  let wait = EVERY_MS;
  try {
    const isOutdated = await lists.follow();
    const rebuilds = isOutdated && (justBack || lists.isEmpty) && !lists.hasFocus;
    if (rebuilds) await lists.rebuild();
    showLatest.hidden = !isOutdated || rebuilds;
  } catch {
    wait = AFTER_FAILURE_MS; // The next answer makes up for all that was missed.
  }
  isChecking = false;
  timer = setTimeout(check, wait);
}

showLatest.addEventListener("click", async () => {
  await lists.rebuild().catch(() => location.reload());
  showLatest.hidden = true;
  lists.focus();
});

document.addEventListener("visibilitychange", () => check({ justBack: true }));
timer = setTimeout(check, EVERY_MS);

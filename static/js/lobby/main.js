// Cards change in place. Tables come and go only when that can pull nothing from under a finger,
// or when the visitor asks.

import { setText } from "../board/dom.js";
import { onNews } from "../live/panels.js";
import { socket } from "../live/socket.js";
import { fetchPage } from "../table/requests.js";

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [showLatest, offline] = [part("show-latest"), part("offline")];
/** What the site last said that the lists hold. */
let lineup = part("lists").dataset.lineup;
let isFetching = false;

/** Lays the lists out afresh, which moves things. */
async function rebuild() {
  if (isFetching) return;
  isFetching = true;
  const known = lineup;
  const fresh = (await fetchPage(location.href)).getElementById("lists");
  isFetching = false;
  if (!fresh) return location.reload();
  part("lists").replaceWith(fresh);
  if (lineup === known) lineup = fresh.dataset.lineup;
  update();
}

function update({ justBack = false } = {}) {
  const lists = part("lists");
  const isOutdated = lineup !== lists.dataset.lineup;
  const isEmpty = !lists.querySelector("[data-table], .study-card");
  const isInUse = lists !== document.activeElement && lists.contains(document.activeElement);
  const mayHaveChanged = isOutdated || (justBack && !socket.isOpen);
  const rebuilds = mayHaveChanged && (justBack || isEmpty) && !isInUse && !document.hidden;
  showLatest.hidden = !isOutdated || rebuilds;
  if (rebuilds) rebuild();
}

showLatest.addEventListener("click", async () => {
  await rebuild();
  part("lists").focus({ preventScroll: true });
});
document.addEventListener("visibilitychange", () => update({ justBack: true }));
onNews(document, (news) => {
  if (!news.lineup) return;
  lineup = news.lineup;
  update();
});
socket.on("connection", ({ isOnline }) => {
  const isCounting = part("lists").querySelector("time-left, [data-clock]");
  setText(offline, !isOnline && isCounting ? offline.dataset.words : "");
});

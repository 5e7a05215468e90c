// Follows a review through the queue until it is done.

import { announce } from "../board/announce.js";
import { Connection } from "../table/connection.js";
import { fetchPage, swapIn } from "./pages.js";

const RETRY_MS = 2000;
const ending = new AbortController();

/** Shows the page as it is now. Returns whether the site answered. */
async function refresh() {
  const answer = await fetchPage(location.href).catch(() => null);
  if (ending.signal.aborted) return true;
  if (answer?.ok) swapIn(answer.page);
  const finding = document.getElementById("finding");
  if (finding) {
    ending.abort();
    announce(finding.textContent);
  }
  return Boolean(answer);
}

async function onMessage(news) {
  if (ending.signal.aborted) return;
  if (news.progress) document.getElementById("queue").innerHTML = news.progress;
  else if (!(await refresh())) setTimeout(onMessage, RETRY_MS, news);
}

// Where no socket gets through, each failed try asks for the page instead.
new Connection(`${location.pathname}/socket`, ending.signal, { onMessage, onOnline: (online) => online || refresh() });

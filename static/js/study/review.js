// Follows a review's progress until it is done.

import { announce } from "../board/announce.js";
import { fetchPage, swapIn } from "./pages.js";

const PAUSE_MS = 1000;

async function follow() {
  const answer = await fetchPage(location.href).catch(() => null);
  if (answer?.ok) swapIn(answer.page);
  const finding = document.getElementById("finding");
  if (finding) announce(finding.textContent);
  else setTimeout(follow, PAUSE_MS);
}

setTimeout(follow, PAUSE_MS);

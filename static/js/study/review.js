// Shows a review once it has left the queue.

import { announce } from "../board/announce.js";
import { onNews } from "../live/panels.js";
import { socket } from "../live/socket.js";
import { fetchPage } from "../table/requests.js";
import { swapIn } from "./pages.js";

let isFetching = false;
let isDone = false;

async function refresh() {
  if (isFetching || document.getElementById("finding")) return;
  const wasDone = isDone;
  isFetching = true;
  swapIn(await fetchPage(location.href));
  isFetching = false;
  const finding = document.getElementById("finding");
  if (finding) announce(finding.textContent);
  else if (isDone && !wasDone) refresh();
}

onNews(document, ({ done }) => {
  isDone = Boolean(done);
  if (done) refresh();
});
// Where no socket gets through, each failed try asks for the page instead.
socket.on("connection", ({ isOnline }) => isOnline || refresh());

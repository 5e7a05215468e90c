// Shows a review once it has left the queue.

import { announce } from "../board/announce.js";
import { onNews } from "../live/panels.js";
import { socket } from "../live/socket.js";
import { fetchPage } from "../table/requests.js";
import { swapIn } from "./pages.js";

let fetching = Promise.resolve();

function refresh() {
  fetching = fetching.then(async () => {
    if (document.getElementById("finding")) return;
    swapIn(await fetchPage(location.href));
    const finding = document.getElementById("finding");
    if (finding) announce(finding.textContent);
  });
}

onNews(document, ({ done }) => done && refresh());
// Where no socket gets through, each failed try asks for the page instead.
socket.on("connection", ({ isOnline }) => isOnline || refresh());

// The lobby's one socket. Its live games are a wall, and the lists hear of any other news.

import { Wall } from "../live/wall.js";
import { Connection } from "../table/connection.js";

const lists = /** @type {HTMLElement} */ (document.getElementById("lists"));
const wall = new Wall(lists);
let isFirst = true;

/** @param {import("../live/wall.js").News} news */
function onMessage(news) {
  // Tiles come and go with the lists, and so never from under a finger.
  if (news.tiles) wall.receive(news);
  else document.dispatchEvent(new CustomEvent("lobby", { detail: { ...news, isFirst } }));
  isFirst = false;
}

new Connection(lists.dataset.socket ?? "", new AbortController().signal, {
  onMessage,
  onOnline: () => (isFirst = true),
});

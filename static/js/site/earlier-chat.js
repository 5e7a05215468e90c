// Whoever is muted stays so on the chat's earlier pages. Muting itself is done at the table.

import { preference } from "../board/preferences.js";

const muted = preference("muted", /** @type {string[]} */ ([]));
for (const line of document.querySelectorAll("[data-author]")) {
  if (muted.includes(line.getAttribute("data-author") ?? "")) line.remove();
  else line.querySelector("[data-mute]")?.remove();
}

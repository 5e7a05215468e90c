// What replay and analysis share: the keys that press the stepper, and the move list's scrolling.

import { shortcut } from "../board/keyboard.js";

/** The address of the same line of analysis, seen after `ply` turns. */
export const atPly = (href, ply) => href.replace(/(?<name>[?&]at=)\d+/, `$<name>${ply}`);

export function stepByKeys(root) {
  // The board keeps the arrows while it has the focus, which only a keyboard means to give it.
  root.addEventListener("click", ({ detail }) => {
    if (detail && document.activeElement.closest(".board, .stash, .prompt")) root.focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    const link = document.querySelector(`[data-step="${shortcut(event)}"]`);
    if (!link) return;
    event.preventDefault();
    link.click();
  });
}

/** Scrolls the move list, and never the page, so that the current move is in view. */
export function revealCurrentTurn() {
  const list = document.getElementById("turns");
  const row = list?.querySelector("[aria-current]");
  if (!list) return;
  const top = row?.offsetTop ?? 0;
  const bottom = top + (row?.offsetHeight ?? 0);
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
}

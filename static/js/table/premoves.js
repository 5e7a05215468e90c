/** @import { Board } from "../board/board.js" */
/** @import { Notices } from "./notices.js" */

/**
 * Says what became of a premove, whenever the board does not show it being played.
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {Notices} notices
 * @param {AbortSignal} signal
 */
export function reportOnPremoves(root, board, notices, signal) {
  const words = /** @type {HTMLElement} */ (root.querySelector("#premove-words")).dataset;
  root.addEventListener("board:setback", (event) => {
    notices.inform(words[/** @type {CustomEvent} */ (event).detail.setback]);
  });
  root.addEventListener("board:move", (event) => {
    const { premove } = /** @type {CustomEvent} */ (event).detail;
    if (premove && root.querySelector("[data-in-past]")) notices.inform(words.sent);
  });
  // Only an open page can send a premove, so the browser asks before it is left.
  addEventListener("beforeunload", (event) => board.hasPremove && askFirst(event), { signal });
}

/** @param {BeforeUnloadEvent} event */
function askFirst(event) {
  event.preventDefault();
  event.returnValue = true; // Chrome heeds only this before version 119.
}

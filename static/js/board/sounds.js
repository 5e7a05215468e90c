// What an event would sound like, judged by its sketch. The page makes the sound.

/** @import { Sketch, TurnEvent } from "./types.js" */

/**
 * Weightiest first.
 *
 * @type {[string, (sketch: Sketch) => boolean][]}
 */
const SOUNDS = [
  ["capture", ({ marks }) => marks.some(([, mark]) => mark === "taken")],
  ["turn", ({ turn }) => Boolean(turn)],
  ["move", ({ travellers }) => travellers.some(Boolean)],
  ["place", ({ piles, tokens }) => piles.length + tokens.length > 0],
];

/** @param {TurnEvent[]} events */
export const weightiestSound = (events) =>
  SOUNDS.find(([, isMadeBy]) => events.some(({ sketch }) => isMadeBy(sketch)))?.[0];

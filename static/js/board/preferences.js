// Choices that belong to this browser. Where storage is forbidden they last for the page.

/** @import { Choice } from "./types.js" */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function preference(name, otherwise) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(localStorage.getItem(`icehouse.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function prefer(name, value) {
  try {
    localStorage.setItem(`icehouse.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

// Whether a whole move is played at once, or shown first for the player to confirm.

/**
 * @typedef {object} Gesture How the last pick was made.
 * @property {"mouse" | "finger" | "key" | "drag"} by
 * @property {boolean} [stale] Whether the board was showing the past.
 */

const chosen = () => preference("confirm", "auto");

/**
 * @param {Choice} choice The pick that made the move whole.
 * @param {Gesture} gesture
 * @param {boolean} risky Whether the move is sealed, or holds a change of mind or an unseen pick.
 */
export function needsALook({ spot, sketch }, { by, stale }, risky) {
  const setting = chosen();
  if (setting === "never" && !stale) return false;
  const unsure = Boolean(stale) || by === "finger" || setting === "always";
  // A button confirms by itself, unless it has captures to show to someone who cannot hover.
  if (spot === "button") return unsure && sketch.marks.length > 0;
  return unsure || risky || (spot === "turn" && by !== "drag");
}

/** Shows the preference in the page's field for it, if there is one, and keeps what is chosen. */
export function offerTheSetting() {
  const field = document.querySelector("[data-confirming]");
  if (!(field instanceof HTMLSelectElement)) return;
  field.value = chosen();
  field.onchange = () => prefer("confirm", field.value);
}

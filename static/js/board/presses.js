import { announce } from "./announce.js";
import * as motion from "./motion.js";

/** @import { Parts } from "./types.js" */

/**
 * Turns clicks, taps and key presses on the board's buttons into picks, and a hovering mouse into
 * previews.
 *
 * @param {Parts} parts
 * @param {AbortSignal} [signal]
 */
export function listenForPresses(parts, signal) {
  const { root, builder, narrator, stashes, prompt, keyboard, hover } = parts;
  let touching = false;

  /** @param {PointerEvent} event */
  function point({ pointerType, target }) {
    if (pointerType !== "mouse" || !(target instanceof Element)) return;
    const button = target.closest('.square[data-offer="next"], .prompt [data-offer]');
    hover(button?.getAttribute("value") ?? null);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const button = /** @type {Element} */ (event.target).closest(
      'button[name="pick"], .prompt [data-action]',
    );
    if (!(button instanceof HTMLButtonElement)) return;
    event.preventDefault();
    const byKey = event.detail === 0;
    const { action } = button.dataset;
    // Of several stocks that mean the same, another than the one in hand only takes its place.
    const twin = button.matches(".stock") && stashes.hold(button);
    const stale = Boolean(narrator.narration);
    narrator.skip();
    if (builder.pending || builder.isSetAside) return;

    const by = byKey ? "key" : touching ? "finger" : "mouse";
    if (action === "back") builder.back();
    else if (action === "cancel") builder.clear();
    else if (action === "play" || action === "seal") builder.send();
    else if (twin) builder.change(builder.draft);
    else if (!action && !builder.press(button.value, { by, stale })) {
      motion.nudge([...root.querySelectorAll('.stock[data-offer="next"]')]);
    }

    if (!byKey || !builder.open.menu) return;
    keyboard.advance(prompt.confirmation, Boolean(builder.draft.aimed));
    announce(prompt.line);
  }

  /** @param {PointerEvent} event */
  function press({ pointerType }) {
    touching = pointerType !== "mouse";
  }

  root.addEventListener("pointerdown", press, { signal });
  root.addEventListener("pointerover", point, { signal });
  root.addEventListener("pointerleave", point, { signal });
  root.addEventListener("click", click, { signal });
}

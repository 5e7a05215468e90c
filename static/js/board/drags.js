import { Carrying } from "./carrying.js";
import { Turning } from "./turning.js";

/** @import { Parts } from "./types.js" */

/**
 * @typedef {object} Drag
 * @property {number} slack How far the pointer goes, in pixels, before a press becomes this drag.
 * @property {() => void} begin
 * @property {(pointer: PointerEvent) => void} move
 * @property {(pointer: PointerEvent | null) => void} end Given nothing, it puts everything back.
 */

/**
 * Follows a mouse or a finger that carries a piece, or turns a tile.
 *
 * @param {Parts} parts
 * @param {AbortSignal} [signal]
 */
export function listenForDrags(parts, signal) {
  const { root, builder, narrator } = parts;
  /** @type {{ start: PointerEvent, drag: Drag, begun: boolean } | null} */
  let held = null;
  let dragged = false;

  /** @param {PointerEvent} start */
  function press(start) {
    if (!start.isPrimary) return end(null);
    end(null);
    dragged = false;
    if (start.button !== 0 || !(start.target instanceof Element)) return;
    const drag = Carrying.from(start.target, parts) ?? Turning.from(start.target, start, parts);
    held = drag && { start, drag, begun: false };
    // A touch stays with what it pressed, even once a redraw has taken that out of the page.
    if (held) start.target.addEventListener("touchmove", claim, { passive: false });
  }

  /**
   * Chromium takes a quick drag for a fling although nothing scrolls, and then drops the next tap
   * as the one that stops it.
   *
   * @param {Event} touch
   */
  function claim(touch) {
    if (held && touch.cancelable) touch.preventDefault();
  }

  /** @param {PointerEvent} pointer */
  function move(pointer) {
    if (pointer.pointerId !== held?.start.pointerId) return;
    if (!builder.open.menu) return end(null);
    const { start, drag } = held;
    if (!held.begun) {
      const far = Math.hypot(pointer.clientX - start.clientX, pointer.clientY - start.clientY);
      if (far < drag.slack) return;
      held.begun = dragged = true;
      // What was pressed may be redrawn meanwhile, and would take a finger's events with it.
      root.setPointerCapture(pointer.pointerId);
      narrator.skip();
      drag.begin();
    }
    drag.move(pointer);
  }

  /** @param {PointerEvent | null} pointer */
  function end(pointer) {
    const ended = held;
    held = null;
    if (ended?.begun) ended.drag.end(builder.open.menu ? pointer : null);
  }

  /** @param {PointerEvent} pointer */
  function release(pointer) {
    if (pointer.pointerId !== held?.start.pointerId) return;
    end(pointer.type === "pointerup" ? pointer : null);
  }

  /** @param {MouseEvent} click */
  function swallow(click) {
    if (!dragged || click.detail === 0) return;
    dragged = false;
    click.preventDefault();
    click.stopPropagation();
  }

  /** @param {KeyboardEvent} event */
  function giveUp(event) {
    if (event.key !== "Escape" || !held?.begun) return;
    event.stopPropagation();
    end(null);
  }

  root.addEventListener("pointerdown", press, { signal });
  root.addEventListener("touchmove", claim, { passive: false, signal });
  root.addEventListener("click", swallow, { capture: true, signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
  addEventListener("keydown", giveUp, { capture: true, signal });
}

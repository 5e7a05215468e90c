import { Draft } from "./draft.js";
import * as motion from "./motion.js";

/** @import { Choice, Parts } from "./types.js" */

// Close to its centre, as a share of the tile's width, a pointer's bearing means nothing.
const HUB = 0.1;

/** A tile that is being dragged round. The nearest quarter turn is previewed as it goes. */
export class Turning {
  slack = 14;
  #parts;
  #tile;
  #before;
  #box;
  #bearing;
  #angle;

  /**
   * The drag that a press on `target` could begin, if any.
   *
   * @param {Element} target
   * @param {PointerEvent} start
   * @param {Parts} parts
   */
  static from(target, start, parts) {
    const part = target.closest("[data-tile], [data-handles]");
    const tile = part instanceof HTMLElement && (part.dataset.tile ?? part.dataset.handles);
    return tile && parts.builder.open.offers.has(`tile:${tile}`)
      ? new Turning(parts, tile, start)
      : null;
  }

  /**
   * @param {Parts} parts
   * @param {string} tile
   * @param {PointerEvent} start
   */
  constructor(parts, tile, start) {
    const { draft } = parts.builder;
    this.#parts = parts;
    this.#tile = tile;
    this.#before = draft.names;
    this.#box = parts.grid.tile(tile).getBoundingClientRect();
    this.#bearing = this.#bearingOf(start);
    this.#angle = draft.turn?.[0] === tile ? draft.turn[1] : 0;
  }

  begin() {
    this.#parts.grid.hold(this.#tile, 0);
  }

  /** @param {PointerEvent} pointer */
  move(pointer) {
    const { builder, grid } = this.#parts;
    const bearing = this.#bearingOf(pointer);
    if (bearing !== null && this.#bearing !== null) this.#angle += bearing - this.#bearing;
    this.#bearing = bearing;
    const { draft } = builder;
    const offer = draft.offers.get(`tile:${this.#tile}`);
    if (!offer) return;
    const turn = `${this.#tile},${(((this.#angle - this.#slant) % 360) + 360) % 360}`;
    /** @type {Choice[]} */
    const arrows = offer.choice.next.choices;
    const arrow = arrows.find(({ sketch }) => `${sketch.turn}` === turn);
    const turned = arrow
      ? draft.with({ choice: arrow, depth: offer.depth, via: offer.choice })
      : draft.cut(offer.depth);
    if (`${turned.names}` !== `${draft.names}`) builder.change(turned);
    grid.hold(this.#tile, this.#slant);
  }

  /** @param {PointerEvent | null} pointer */
  end(pointer) {
    const { builder, grid } = this.#parts;
    const turned = pointer && builder.draft.turn?.[0] === this.#tile;
    // Turning a previewed tile back takes its turn back. Any other miss undoes nothing.
    const undone = pointer && this.#before.includes(`tile:${this.#tile}`);
    if (!turned && !undone && builder.open.menu) {
      builder.change(Draft.restore(builder.draft.menu, this.#before));
    }
    grid.hold(null);
    motion.settle(grid.tile(this.#tile), this.#slant);
    if (turned) builder.conclude({ by: "drag" });
  }

  /** How far the tile is from its nearest quarter turn, in whole degrees. */
  get #slant() {
    return this.#angle - Math.round(this.#angle / 90) * 90;
  }

  /** @param {PointerEvent} pointer */
  #bearingOf({ clientX, clientY }) {
    const { x, y, width, height } = this.#box;
    const [right, down] = [clientX - x - width / 2, clientY - y - height / 2];
    if (Math.hypot(right, down) < width * HUB) return null;
    return Math.round((Math.atan2(down, right) * 180) / Math.PI);
  }
}

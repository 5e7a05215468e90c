import { Draft } from "./draft.js";
import * as motion from "./motion.js";

/** @import { Choice, Menu, Parts } from "./types.js" */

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

// Carrying a piece

/** @param {Menu | undefined} menu */
const landings = (menu) => menu?.choices.filter(({ spot }) => spot === "square") ?? [];

/**
 * @param {Menu | undefined} menu
 * @param {string} square
 */
const leaves = (menu, square) =>
  landings(menu).some(({ sketch }) => sketch.paths[0]?.[0] === square);

/**
 * What a choice draws on its own square.
 *
 * @param {Choice} choice
 */
const drawingOf = ({ key, sketch }) =>
  [...sketch.tokens, ...sketch.piles].find(([square]) => square === key)?.[1];

/**
 * The picks that take up the piece on a square, after which a menu says where it can go.
 *
 * @param {Draft} draft
 * @param {string} square
 * @returns {string[] | null}
 */
export function picksToLift(draft, square) {
  const name = `square:${square}`;
  // The piece goes on from here, or was only just put here.
  const moving = draft.menus.findLastIndex((menu) => leaves(menu, square));
  const placed = draft.choices.findLastIndex((choice) => choice.name === name && drawingOf(choice));
  if (Math.max(moving, placed) >= 0) return draft.names.slice(0, Math.max(moving, placed));
  const offer = draft.offers.get(name);
  return leaves(offer?.choice.next, square) ? [...draft.names.slice(0, offer.depth), name] : null;
}

/** A piece on its way from the stash, or from a square, to a square. */
class Carrying {
  slack = 6;
  #parts;
  #source;
  #picks;
  #before;
  #hand = document.createElement("div");

  /**
   * The drag that a press on `target` could begin, if any.
   *
   * @param {Element} target
   * @param {Parts} parts
   */
  static from(target, parts) {
    const source = target.closest(".stock[data-offer], .square");
    if (!(source instanceof HTMLButtonElement)) return null;
    const draft = parts.builder.open;
    const { square } = source.dataset;
    if (square) {
      const picks = picksToLift(draft, square);
      return picks && new Carrying(parts, source, picks);
    }
    const offer = draft.offers.get(source.value);
    if (!landings(offer?.choice.next).length) return null;
    return new Carrying(parts, source, [...draft.names.slice(0, offer.depth), source.value]);
  }

  /**
   * Picks are kept by name, since a premove's menu may give way to the real one in mid-air.
   *
   * @param {Parts} parts
   * @param {HTMLButtonElement} source
   * @param {string[]} picks
   */
  constructor(parts, source, picks) {
    this.#parts = parts;
    this.#source = source;
    this.#picks = picks;
    this.#before = parts.builder.draft.names;
  }

  begin() {
    const { builder, stashes, grid } = this.#parts;
    if (this.#source.matches(".stock")) stashes.hold(this.#source);
    builder.change(Draft.restore(builder.draft.menu, this.#picks));
    // The shortest drawing shows the piece alone, and not on top of a pile.
    const drawings = landings(builder.draft.menus[this.#picks.length]).map(drawingOf);
    const [plainest] = drawings.filter((each) => each !== undefined).sort(byLength);
    const side = grid.squares.values().next().value.offsetWidth;
    this.#hand.className = "board-hand";
    this.#hand.ariaHidden = "true";
    this.#hand.innerHTML = plainest ?? "";
    this.#hand.style.width = this.#hand.style.height = `${side}px`;
    document.body.append(this.#hand);
    this.#source.toggleAttribute("data-lifted", true);
  }

  /** @param {PointerEvent} pointer */
  move(pointer) {
    this.#hand.style.translate = `calc(${pointer.clientX}px - 50%) calc(${pointer.clientY}px - 50%)`;
    this.#hand.toggleAttribute("data-finger", pointer.pointerType !== "mouse");
    this.#parts.hover(this.#landing(pointer)?.choice.name ?? null);
  }

  /** @param {PointerEvent | null} pointer */
  end(pointer) {
    const { builder, hover } = this.#parts;
    const landing = pointer && this.#landing(pointer);
    this.#hand.remove();
    this.#source.removeAttribute("data-lifted");
    hover(null);
    if (landing) {
      builder.pick({ ...landing, next: true }, { by: "drag" });
    } else if (this.#isHeld(this.#before) && builder.open.menu) {
      // A miss undoes nothing that was picked before, and leaves a fresh piece picked.
      builder.change(Draft.restore(builder.draft.menu, this.#before));
    }
  }

  /** @param {string[]} names */
  #isHeld(names) {
    return this.#picks.every((name, depth) => names[depth] === name);
  }

  /** @param {PointerEvent} pointer */
  #landing({ clientX, clientY }) {
    const { builder, grid } = this.#parts;
    const square = grid.squareAt(clientX, clientY);
    if (!square || !this.#isHeld(builder.open.names)) return undefined;
    return builder.open.offerAt(this.#picks.length, square.value);
  }
}

/** @type {(one: string, other: string) => number} */
const byLength = (one, other) => one.length - other.length;

// Turning a tile

// Close to its centre, as a share of the tile's width, a pointer's bearing means nothing.
const HUB = 0.1;

/** A tile that is being dragged round. The nearest quarter turn is previewed as it goes. */
class Turning {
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

import { Draft } from "./draft.js";

/** @import { Choice, Menu, Parts } from "./types.js" */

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
export class Carrying {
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

const NAMED = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const TYPED = { ",": "previous", ".": "next", d: "draw", f: "turn", n: "offer" };
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ROW_ENDS = { Home: WAYS.ArrowLeft, End: WAYS.ArrowRight };

/**
 * What a key asks for, if it is a shortcut. One that types a character counts only while the focus
 * is on the board or beside it, so that dictation elsewhere sets nothing off.
 */
export function shortcut({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || target.closest("input, textarea, select, [popover]")) return null;
  return NAMED[key] ?? (target.closest(".play") && TYPED[key.toLowerCase()]) ?? null;
}

/** Of a page's boards, the one last used, which takes the keys pressed outside all of them. */
let favoured = null;

/** Moves the focus about the board. The grid is one tab stop. */
export class Keyboard {
  #root;
  #grid;
  #cursor;

  constructor(root, grid, escape, signal) {
    if (!favoured?.isConnected) favoured = root;
    for (const use of ["focusin", "pointerdown"]) root.addEventListener(use, () => (favoured = root), { signal });
    signal?.addEventListener("abort", () => favoured === root && (favoured = null));
    this.#root = root;
    this.#grid = grid;
    for (const button of grid.squares.values()) button.tabIndex = -1;
    this.#rest(grid.squares.values().next().value);
    grid.element.addEventListener("focusin", ({ target }) => {
      if (target.dataset.square) this.#rest(target);
    });
    // Capturing lets the board claim its keys before the page steps through moves with them.
    document.addEventListener("keydown", (event) => this.#press(event, escape), { capture: true, signal });
  }

  /** Runs a redraw, and catches the focus if its button goes away. */
  keepingFocus(redraw) {
    const focused = document.activeElement;
    const ours = this.#root.contains(focused) && focused.closest(".board, .stash, .prompt");
    redraw();
    if (ours && !isUsable(focused)) this.#cursor.focus({ preventScroll: true });
  }

  /** After a pick by keyboard, goes to where the move carries on. */
  advance(confirmation, toStash) {
    const next = toStash ? this.#next('.stock[data-offer="next"]') : this.#next();
    const focused = document.activeElement;
    const onGrid = focused === this.#cursor && next.some((button) => button.dataset.square);
    if (onGrid || (confirmation && focused.matches(".arrow"))) return;
    (confirmation ?? (next.includes(this.#cursor) ? this.#cursor : next[0]))?.focus();
  }

  #next(selector = '[data-offer="next"]') {
    return [...this.#root.querySelectorAll(selector)].filter(isUsable);
  }

  #rest(button) {
    if (this.#cursor) this.#cursor.tabIndex = -1;
    this.#cursor = button;
    button.tabIndex = 0;
  }

  #press(event, escape) {
    const { key, target } = event;
    if (!favoured?.isConnected && this.#root.isConnected) favoured = this.#root;
    if (favoured !== this.#root || !this.#root.isConnected || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.closest("input, textarea, select, dialog, [popover]")) return;
    if (key === "Escape") {
      escape();
    } else if (this.#move(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  #move(event) {
    const { key, target } = event;
    if (shortcut(event) === "offer") return cycle(this.#next(), target, 1);
    if (target.dataset.square) return this.#walk(key, target.dataset.square);
    const kind = ["stock", "grip", "arrow"].find((name) => target.classList.contains(name));
    if (!kind || !WAYS[key]) return false;
    return cycle(this.#next(`.${kind}:not([tabindex="-1"])`), target, WAYS[key][0] + WAYS[key][1]);
  }

  #walk(key, from) {
    const way = WAYS[key] ?? ROW_ENDS[key];
    if (!way) return false;
    let square = this.#grid.beside(from, way) ?? from;
    while (ROW_ENDS[key] && this.#grid.beside(square, way)) square = this.#grid.beside(square, way);
    this.#grid.squares.get(square).focus();
    return true;
  }
}

const isUsable = (button) => !button.disabled && button.getClientRects().length > 0;

function cycle(buttons, from, step) {
  buttons.at((buttons.indexOf(from) + step) % buttons.length)?.focus();
  return buttons.length > 0;
}

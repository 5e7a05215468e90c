const KEYS = { ",": "previous", ".": "next" };
const KEYS_OFF_THE_BOARD = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "live" };

/** The buttons and keys that step through the moves, and turn the board. */
export class Stepper {
  #board;
  #screen;

  constructor(play, board, screen, signal) {
    this.#board = board;
    this.#screen = screen;
    play.addEventListener("click", (event) => this.#click(event));
    document.addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  #click(event) {
    const control = event.target.closest("[data-go], [data-step], [data-flip]");
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { go, step } = control.dataset;
    if (step) this.#screen.goTo(Number(step));
    else if (go) this.#go(go);
    else this.#flip();
  }

  #key(event) {
    const { key, target } = event;
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (isTaken || target.closest("input, textarea, select")) return;
    const way = KEYS[key] ?? (target.closest(".board") ? null : KEYS_OFF_THE_BOARD[key]);
    if (way) this.#go(way);
    else if (key.toLowerCase() === "f") this.#flip();
    else return;
    event.preventDefault();
  }

  #go(way) {
    const { ply, lastPly } = this.#screen;
    this.#screen.goTo({ first: 0, previous: ply - 1, next: ply + 1, live: lastPly }[way]);
  }

  #flip() {
    this.#board.facing = (this.#board.facing + 90) % 360;
  }
}

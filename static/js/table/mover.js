import { post } from "./requests.js";

const UNAVAILABLE = 503;
const RETRY_MS = 2000;

/** Sends a move until the server has taken or refused it. Sending one twice is harmless. */
export class Mover {
  #url;
  #board;
  #connection;
  #notices;
  #typed;
  #pending = null;
  #retry;

  constructor(root, board, currentTurn, connection, notices) {
    this.#url = root.dataset.url;
    this.#board = board;
    this.#connection = connection;
    this.#notices = notices;
    this.#typed = root.querySelector("[data-typed]");
    const begin = (event, move) => {
      event.preventDefault();
      notices.refuse("");
      this.#pending = { turn: currentTurn(), move };
      this.#send();
    };
    root.addEventListener("board:move", (event) => begin(event, event.detail.move));
    this.#typed?.addEventListener("submit", (event) => begin(event, this.#typed.elements.move.value));
  }

  follow({ whole }, { turn, waiting, seat, over }) {
    if (this.#typed) this.#typed.hidden = over;
    if (!this.#pending) return;
    // After a break, only the server knows whether the move arrived or was overtaken.
    if (whole) this.#send();
    if (turn === this.#pending.turn && waiting.includes(seat)) return;
    const field = this.#typed.elements.move;
    if (field.value === this.#pending.move) field.value = "";
    this.#pending = null;
  }

  refused(code) {
    if (code === UNAVAILABLE) {
      this.#sendLater();
    } else {
      this.#pending = null;
      this.#board.refuse();
    }
  }

  async #send() {
    const move = this.#pending;
    if (!move || this.#connection.send(move)) return;
    const answer = await post(this.#url, move);
    if (!answer) {
      this.#sendLater();
    } else if (answer.error) {
      this.#notices.refuse(answer.error);
      if (this.#pending === move) this.refused();
    }
  }

  #sendLater() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#send(), RETRY_MS);
  }
}

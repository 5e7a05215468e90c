import { Board } from "../board/board.js";
import { Chat } from "./chat.js";
import { Clocks } from "./clocks.js";
import { Lists } from "./lists.js";
import { Mover } from "./mover.js";
import { post } from "./requests.js";
import { Screen } from "./screen.js";
import { listenForSteps } from "./stepper.js";

/** The page once the seats are full: the board, and all that stands around it. */
export class Game {
  #root;
  #state;
  #notices;
  #screen;
  #mover;
  #lists;
  #clocks;

  constructor(root, { state, clock }, { notices, connection }, signal) {
    const play = root.querySelector(".play");
    const board = new Board(play);
    const { url } = root.dataset;
    this.#root = root;
    this.#state = state;
    this.#notices = notices;
    this.#screen = new Screen(play, board, state, url);
    this.#mover = new Mover(root, board, () => this.#state.turn, connection, notices);
    this.#lists = new Lists(root, state);
    this.#clocks = new Clocks(root, state.seat, signal);
    this.#clocks.set(clock);
    listenForSteps(play, board, this.#screen, signal);
    new Chat(root, notices);
    play.addEventListener("click", ({ target }) => target.closest("[data-hint]") && this.#hint());
  }

  receive(message, state) {
    this.#state = state;
    this.#screen.follow(message, state);
    this.#mover.follow(message, state);
    this.#lists.follow(message, state);
    this.#clocks.set(message.clock);
    for (const bar of this.#root.querySelectorAll(".bar")) {
      bar.classList.toggle("is-awaited", state.waiting.includes(Number(bar.dataset.seat)));
    }
  }

  refused(code) {
    this.#mover.refused(code);
  }

  async #hint() {
    const button = this.#root.querySelector("[data-hint]");
    button.ariaDisabled = "true";
    const hint = await post(`${this.#root.dataset.url}/hint`);
    button.ariaDisabled = null;
    if (!hint?.text) {
      this.#notices.refuse(hint?.error ?? this.#root.dataset.unreachable);
    } else if (hint.turn === this.#state.turn) {
      this.#screen.suggest(hint.picks);
      this.#notices.inform(hint.text);
    }
  }
}

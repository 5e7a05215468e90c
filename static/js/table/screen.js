import { announce } from "../board/announce.js";
import { fetchJson } from "./requests.js";

// Quick players would otherwise leave a spectator ever further behind.
const MOST_UNTOLD = 2;

/** What the board shows: the game as it stands, or an earlier turn while the game goes on. */
export class Screen {
  #play;
  #board;
  #url;
  #narrated;
  #state;
  #fragments;
  #past = null;
  /** Turns that arrived while another was being told. */
  #untold = [];
  #telling = false;

  constructor(play, board, state, url) {
    const { menu } = JSON.parse(play.querySelector("#board-state").textContent);
    this.#play = play;
    this.#board = board;
    this.#url = url;
    this.#narrated = "narrated" in play.dataset;
    this.#state = { ...state, menu };
    this.#fragments = board.fragments;
    this.#offer();

    const hurry = ({ target, key }) => (key ? key === "Escape" : target.closest("button")) && this.#hurry();
    play.addEventListener("click", hurry, { capture: true });
    play.addEventListener("keydown", hurry, { capture: true });
    play.addEventListener("click", ({ target }) => target.closest("[data-replay]") && this.#replay());
  }

  get ply() {
    return this.#past ?? this.#state.ply;
  }

  get lastPly() {
    return this.#state.ply;
  }

  follow({ board, events }, state) {
    const from = this.#fragments;
    this.#state = state;
    this.#fragments = { ...this.#fragments, ...board };
    if (this.#past !== null) {
      if (this.#past >= state.ply) this.#showLive();
      return;
    }
    if (events) {
      this.#untold = [...this.#untold, { events, from, fragments: this.#fragments }].slice(-MOST_UNTOLD);
      this.#tell();
    } else if (!this.#untold.length) {
      this.#board.update(this.#fragments);
    }
    this.#offer();
  }

  suggest(picks) {
    if (this.#past === null) this.#board.propose(picks);
  }

  async goTo(wanted) {
    const from = this.ply;
    const ply = Math.max(0, wanted);
    if (ply >= this.lastPly) return this.#showLive();
    this.#hurry();
    this.#setPast(ply);
    const moment = await fetchJson(`${this.#url}/state/${ply}`);
    if (this.#past !== ply) return;
    if (!moment) return this.#showLive();
    this.#board.offer(null);
    this.#board.stand(null);
    this.#board.status(moment.status);
    this.#board.update(moment.board);
    announce(moment.status);
    if (ply === from + 1) this.#board.play(moment.events, { from: moment.before });
  }

  #showLive() {
    this.#setPast(null);
    this.#board.update(this.#fragments);
    this.#offer();
  }

  #setPast(ply) {
    const wasLive = this.#past === null;
    this.#past = ply;
    this.#play.toggleAttribute("data-in-past", ply !== null);
    for (const link of this.#play.querySelectorAll("a[data-ply]")) {
      link.ariaCurrent = Number(link.dataset.ply) === ply ? "true" : null;
    }
    const slot = this.#play.querySelector("[data-past-actions]");
    if (ply === null) slot.replaceChildren();
    else if (wasLive) slot.append(document.getElementById("past-actions").content.cloneNode(true));
  }

  #offer() {
    const { menu, seat, sealing, turn, order, status } = this.#state;
    this.#board.offer(menu, { seat, sealing, turn });
    this.#board.stand(order);
    this.#board.status(status);
  }

  /** A narrated turn is told to its end before the next begins. A brisk one is cut short. */
  async #tell() {
    if (this.#telling) return;
    this.#telling = this.#narrated;
    while (this.#untold.length) {
      const { events, from, fragments } = this.#untold.shift();
      // One line needs no telling, and a hidden tab has nobody to tell.
      const narrated = this.#narrated && JSON.parse(events).events.length > 1 && !document.hidden;
      this.#board.update(fragments);
      await this.#board.play(events, { from, narrated });
    }
    this.#telling = false;
  }

  #hurry() {
    if (!this.#untold.length) return;
    this.#untold = [];
    this.#board.update(this.#fragments);
  }

  async #replay() {
    const { ply } = this;
    const moment = await fetchJson(`${this.#url}/state/${ply}`);
    if (moment && ply === this.ply) this.#board.play(moment.events, { from: moment.before, narrated: true });
  }
}

import { announce } from "../board/announce.js";
import { isAsked } from "./mover.js";
import { fetchJson } from "./requests.js";

/** What the board shows: the game as it stands, or an earlier turn while the game goes on. */
export class Screen {
  #play;
  #board;
  #url;
  #narrated;
  #state;
  #fragments;
  #past = null;

  constructor(play, board, state, url) {
    const { menu } = JSON.parse(play.querySelector("#board-state").textContent);
    this.#play = play;
    this.#board = board;
    this.#url = url;
    this.#narrated = "narrated" in play.dataset;
    this.#state = { ...state, menu };
    this.#fragments = board.fragments;
    this.#offer();
    play.addEventListener("click", ({ target }) => target.closest("[data-replay]") && this.#replay());
  }

  get ply() {
    return this.#past ?? this.#state.ply;
  }

  get lastPly() {
    return this.#state.ply;
  }

  follow({ board, events, clock }, state) {
    // A takeback opens a turn but adds no move, which shows even if moves have followed unseen.
    const undone = state.ply - this.#state.ply < state.turn - this.#state.turn && !state.over;
    const endsMyGame = state.seat && state.over && !this.#state.over;
    this.#state = state;
    this.#fragments = { ...this.#fragments, ...board };
    this.#board.hurried = Boolean(clock?.running.includes(state.seat));
    if (this.#past === null) this.#board.tell(this.#fragments, events ?? null, { narrated: this.#narrated });
    this.#offer(undone);
    if (this.#past !== null && (this.#past >= state.ply || endsMyGame)) this.#showLive();
  }

  suggest(picks) {
    if (this.#past === null) this.#board.propose(picks);
  }

  async goTo(wanted) {
    const from = this.ply;
    const ply = Math.max(0, wanted);
    if (ply >= this.lastPly) return this.#showLive();
    this.#setPast(ply);
    const moment = await fetchJson(`${this.#url}/state/${ply}`);
    if (this.#past !== ply) return;
    if (!moment?.board) return this.#showLive();
    this.#board.lookingBack = true;
    this.#board.showOrder(null);
    this.#board.status(moment.status);
    this.#board.update(moment.board);
    announce(moment.status);
    if (ply === from + 1) this.#board.play(moment.events, { from: moment.before });
  }

  #showLive() {
    this.#setPast(null);
    this.#board.update(this.#fragments);
    this.#board.lookingBack = false;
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

  #offer(undone = false) {
    const { menu, seat, sealing, turn, order, fixed, status } = this.#state;
    this.#board.offer(menu, { seat, sealing, turn, undone, provisional: !isAsked(this.#state) });
    if (this.#past !== null) return;
    this.#board.showOrder(order, { fixed });
    this.#board.status(status);
  }

  async #replay() {
    const { ply } = this;
    const moment = await fetchJson(`${this.#url}/state/${ply}?round`);
    if (moment?.board && ply === this.ply) this.#board.play(moment.events, { from: moment.before, narrated: true });
  }
}

import { prefer, preference } from "../board/preferences.js";
import { newId, post } from "./requests.js";

const UNAVAILABLE = 503;
const RETRY_MS = 2000;
const PATIENCE_MS = 6000;
// A quicker reply makes a premove's menu needless.
const PREMOVE_AFTER_MS = 250;
const WANTS_PREMOVE = { wants: "premove" };

/** Sends each move under an id of its own, again and again, until that id has its answer. */
export class Mover {
  #url;
  #board;
  #feed;
  #notices;
  #typed;
  #state;
  #askedAt = performance.now();
  /** By id: the message, whether it went any way but once over the socket, and its next try. */
  #unanswered = new Map();
  #latest = null;
  #wanting = 0;

  constructor(root, board, state, { feed, notices }, signal) {
    this.#url = root.dataset.url;
    this.#board = board;
    this.#state = state;
    this.#feed = feed;
    this.#notices = notices;
    this.#typed = root.querySelector("[data-typed]");
    root.addEventListener("board:move", (event) => this.#begin(event, event.detail));
    this.#typed?.addEventListener("submit", (event) => this.#sendTyped(event, root));
    signal.addEventListener("abort", () => this.#unanswered.clear());
    document.addEventListener("visibilitychange", () => this.#wantPremove(), { signal });
    for (const type of ["pointerdown", "click"]) {
      root.addEventListener(type, ({ target }) => target.closest(".stock, .board") && this.#reach(), { capture: true, signal });
    }
  }

  follow(state) {
    if (state.turn !== this.#state.turn || isAsked(state) !== isAsked(this.#state)) this.#askedAt = performance.now();
    this.#state = state;
    if (this.#typed) this.#typed.hidden = state.over;
    clearTimeout(this.#wanting);
    this.#wanting = setTimeout(() => this.#wantPremove(), PREMOVE_AFTER_MS);
  }

  /** Until it is asked for, the menu of the last move stands in for that of a premove. */
  #wantPremove() {
    if (this.#state.stand_in && !document.hidden) this.#feed.send(WANTS_PREMOVE);
  }

  /** Someone who has once been quicker than that asks with every move from then on. */
  #reach() {
    if (!this.#state.stand_in) return;
    prefer("premoves", true);
    this.#wantPremove();
  }

  /** After a break, only the server knows whether a move arrived. */
  sendAgain() {
    for (const id of this.#unanswered.keys()) this.#send(id);
  }

  async answered({ answer: id, error, code }) {
    const sent = this.#unanswered.get(id);
    if (!sent) return;
    if (code === UNAVAILABLE) {
      this.#notices.refuse(error);
      this.#sendAfter(RETRY_MS, id);
      return;
    }
    this.#unanswered.delete(id);
    const { move, turn } = sent.message;
    if (error) {
      this.#notices.refuse(error);
      if (id === this.#latest) this.#board.refuse();
      return;
    }
    const field = this.#typed.elements.move;
    if (field.value === move) field.value = "";
    if (!sent.isRoundabout) return;
    // It may have been sealed long ago, and taken back since from another tab.
    const now = await this.#feed.poll();
    const isUndone = now?.turn === turn && now.seat === sent.seat && isAsked(now);
    if (isUndone && id === this.#latest) this.#board.refuse();
  }

  #sendTyped(event, root) {
    const field = this.#typed.elements.move;
    this.#begin(event, { move: field.value });
    // On a small screen the field lies far below the board, where the move or its refusal shows.
    if (root.querySelector(".play__board").getBoundingClientRect().top >= 0) return;
    if (matchMedia("(pointer: coarse)").matches) field.blur();
    scrollTo(0, 0);
  }

  #begin(event, { move, premove = false }) {
    event.preventDefault();
    const { turn, seat } = this.#state;
    const isRepeat = (sent) => sent.seat === seat && sent.message.turn === turn && sent.message.move === move;
    if ([...this.#unanswered.values()].some(isRepeat)) return;
    this.#notices.refuse("");
    const id = (this.#latest = newId());
    const thought = Math.round(performance.now() - this.#askedAt);
    this.#unanswered.set(id, { message: { id, turn, move, premove, thought }, seat, isRoundabout: false });
    this.#send(id);
    if (preference("premoves", false) && !this.#state.sealing) this.#feed.send(WANTS_PREMOVE);
  }

  async #send(id) {
    const sent = this.#unanswered.get(id);
    if (!sent) return;
    sent.isRoundabout = sent.timer !== undefined || !this.#feed.isOpen;
    this.#sendAfter(PATIENCE_MS, id);
    if (this.#feed.send(sent.message)) return;
    const reply = await post(this.#url, sent.message);
    if (reply?.answer === id) return this.answered(reply);
    if (reply?.error) this.#notices.refuse(reply.error);
    this.#sendAfter(RETRY_MS, id);
  }

  #sendAfter(delay, id) {
    const sent = this.#unanswered.get(id);
    if (!sent) return;
    clearTimeout(sent.timer);
    sent.timer = setTimeout(() => this.#send(id), delay);
  }
}

export const isAsked = ({ waiting, seat }) => Boolean(waiting?.includes(seat));

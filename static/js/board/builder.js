import { readMenu } from "./documents.js";
import { Draft } from "./draft.js";
import { needsALook } from "./preferences.js";

/** @import { Gesture } from "./preferences.js" */
/** @import { Offer } from "./types.js" */

/**
 * @typedef {object} Terms
 * @property {string | null} json The menu.
 * @property {number | null} seat
 * @property {boolean} sealing
 * @property {boolean} provisional Whether the menu is for a premove.
 * @property {number} [turn]
 * @property {boolean} [undone] Whether a move was taken back since the last menu.
 */

/** @typedef {"illegal" | "undone" | "ended" | "unfinished"} Setback Why a premove was not sent. */

/**
 * @typedef {object} Listeners
 * @property {(before: Draft) => void} onChange
 * @property {(premove: boolean) => void} onSend
 * @property {(setback: Setback) => void} onSetback
 */

const NO_MENU = new Draft(null);

/** The move in the making, from the first pick until it is answered. It touches no element. */
export class Builder {
  /** @type {Draft} */
  draft;
  /** Whether the move has been sent. */
  pending = false;
  /** Whether the board shows another moment. Nothing can be picked, but what was picked holds. */
  isSetAside = false;
  #onChange;
  #onSend;
  #onSetback;

  /**
   * @param {Terms} terms
   * @param {string[]} picks
   * @param {Listeners} listeners
   */
  constructor(terms, picks, { onChange, onSend, onSetback }) {
    this.terms = terms;
    this.draft = terms.json ? Draft.restore(readMenu(terms.json), picks) : NO_MENU;
    this.#onChange = onChange;
    this.#onSend = onSend;
    this.#onSetback = onSetback;
  }

  /** The draft whose offers can be picked. */
  get open() {
    return this.pending ? NO_MENU : this.shown;
  }

  /** The draft that is previewed. */
  get shown() {
    return this.isSetAside ? NO_MENU : this.draft;
  }

  /** @returns {"idle" | "picking" | "queued" | null} */
  get premove() {
    if (!this.terms.provisional || !this.draft.menu) return null;
    if (!this.draft.begun) return "idle";
    return this.draft.whole ? "queued" : "picking";
  }

  /**
   * Takes a new menu. Picks stay within a turn, and a premove's go on into its turn.
   *
   * @param {Terms} terms
   */
  offer(terms) {
    const { terms: before, draft: old, premove } = this;
    this.terms = terms;
    const sameMenu = terms.json === before.json && terms.provisional === before.provisional;
    if (sameMenu && terms.turn === (before.turn ?? terms.turn)) return;
    const sameTurn = terms.turn !== undefined && terms.turn === before.turn;
    const carries = (sameTurn || premove) && terms.seat === before.seat && !terms.undone;
    const kept = carries && !this.pending && old.begun;
    const menu = terms.json && readMenu(terms.json);
    this.pending = false;
    this.draft = kept ? Draft.restore(menu, old.names, old.aimed) : new Draft(menu);
    if (premove !== "queued") return;
    if (!kept || old.names.some((name, depth) => this.draft.names[depth] !== name)) {
      this.draft = new Draft(menu);
      this.#onSetback(terms.undone ? "undone" : menu ? "illegal" : "ended");
    } else if (this.draft.whole && this.draft.text === old.text) {
      this.send(true);
    } else {
      this.#onSetback("unfinished");
    }
  }

  /** @param {Draft} draft */
  change(draft) {
    const before = this.draft;
    this.draft = draft;
    this.#onChange(before);
  }

  /**
   * Takes a press of the button called `name`. Returns whether it meant anything.
   *
   * @param {string} name
   * @param {Gesture} gesture
   */
  press(name, gesture) {
    const { draft } = this;
    const offer = draft.offers.get(name);
    if (!offer) return this.#aim(name, gesture);
    const { choice, depth } = offer;
    if (draft.choices[depth] !== choice) this.pick(offer, gesture);
    // A second press confirms a whole move, and puts anything else back.
    else if (!choice.next) this.send();
    else if (draft.ownPicks.includes(depth)) this.change(draft.cut(depth));
    return true;
  }

  /**
   * @param {Offer} offer
   * @param {Gesture} gesture
   */
  pick(offer, gesture, aimed = this.draft.aimed) {
    const picked = this.draft.with(offer);
    const landing = offer.choice.spot === "stock" && picked.offerAt(offer.depth + 1, aimed);
    const { choice } = landing || offer;
    this.change(landing ? picked.with(landing) : picked);
    this.conclude(gesture, !offer.next || this.draft.last !== choice);
  }

  /**
   * Sends the move if it is whole, unless it should be confirmed first.
   *
   * @param {Gesture} gesture
   */
  conclude(gesture, risky = false) {
    const { whole, last } = this.draft;
    if (whole && !needsALook(last, gesture, risky || this.terms.sealing)) this.send();
  }

  send(premove = false) {
    if (this.terms.provisional || this.pending || !this.draft.whole) return;
    this.pending = true;
    this.#onSend(premove);
  }

  back() {
    if (this.open.begun) this.change(this.draft.back());
  }

  clear() {
    if (this.open.begun) this.change(this.draft.cut(0));
  }

  refuse() {
    if (!this.pending) return;
    this.pending = false;
    this.change(this.draft.cut(0));
  }

  /**
   * A square that is pressed before its piece waits for one.
   *
   * @param {string} square
   * @param {Gesture} gesture
   */
  #aim(square, gesture) {
    const { draft } = this;
    const stocks = draft.stocksFor(square);
    if (stocks.length === 1) this.pick(stocks[0], gesture, square);
    else if (stocks.length) this.change(draft.aim(draft.aimed === square ? "" : square));
    return stocks.length > 0;
  }
}

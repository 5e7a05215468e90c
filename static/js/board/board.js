import { announce } from "./announce.js";
import { readEvents, readMenu, readSketches } from "./documents.js";
import { setAttribute } from "./dom.js";
import { Draft } from "./draft.js";
import { Grid } from "./grid.js";
import { Keyboard } from "./keyboard.js";
import * as motion from "./motion.js";
import { Picture } from "./picture.js";
import { Playback } from "./playback.js";
import { Prompt } from "./prompt.js";
import { Stashes } from "./stashes.js";

const NO_MENU = new Draft(null);

/**
 * A board that the server drew, brought to life. It knows no rules: it shows fragments, offers the
 * choices of a menu, and plays events.
 *
 * Its root gets `board:move` (with `detail.move`) when a move is whole. Unless that event is
 * cancelled, the board's form is posted. It gets `board:played` when a playback ends.
 */
export class Board {
  #root;
  #grid;
  #prompt;
  #stashes;
  #keyboard;

  #fragments;
  #earlier;
  #standing;
  #status;

  #terms;
  #draft;
  #pending = false;
  #hovered = null;
  #touching = false;

  #playback = null;
  #story = null;
  #previewedTurn = null;

  constructor(root) {
    const state = JSON.parse(document.getElementById("board-state").textContent);
    this.#root = root;
    this.#grid = new Grid(root.querySelector('.board[role="group"]'));
    this.#prompt = new Prompt(root.querySelector(".prompt"));
    this.#stashes = new Stashes(root);
    this.#keyboard = new Keyboard(root, this.#grid, () => this.#escape());
    this.#fragments = this.#earlier = state.fragments;
    this.#standing = readSketches(state.standing);
    this.#status = state.status;
    this.#terms = { json: state.menu, seat: state.seat, sealing: state.sealing };
    this.#draft = state.menu ? Draft.restore(readMenu(state.menu), state.draft) : NO_MENU;

    root.addEventListener("pointerdown", ({ pointerType }) => {
      this.#touching = pointerType !== "mouse";
    });
    root.addEventListener("pointerover", (event) => this.#hover(event));
    root.addEventListener("pointerleave", (event) => this.#hover(event));
    root.addEventListener("click", (event) => this.#click(event));
    this.#draw();
    this.#grid.element.dataset.ready = "";
  }

  get fragments() {
    return { ...this.#fragments };
  }

  get facing() {
    return this.#grid.facing;
  }

  set facing(angle) {
    this.#grid.facing = angle;
  }

  /** Shows new fragments: all of them, or only those that changed. */
  update(fragments) {
    const changed = Object.keys(fragments).filter((key) => fragments[key] !== this.#fragments[key]);
    if (!changed.length) return;
    this.#earlier = this.#fragments;
    this.#fragments = { ...this.#fragments, ...fragments };
    this.skip();
    this.#draw();
  }

  /** Offers a menu, or none. A half-built move stays while the menu, or the `turn`, is the same. */
  offer(menu, { seat = this.#terms.seat, sealing = false, turn } = {}) {
    const json = menu && (typeof menu === "string" ? menu : JSON.stringify(menu));
    const before = this.#terms;
    const sameTurn = turn === (before.turn ?? turn);
    this.#terms = { json, seat, sealing, turn };
    if (json !== before.json || !sameTurn) {
      const kept = turn !== undefined && turn === before.turn && !this.#pending;
      this.#draft = json ? Draft.restore(readMenu(json), kept ? this.#draft.names : []) : NO_MENU;
      this.#pending = false;
      this.#hovered = null;
    }
    this.#draw();
  }

  /** Makes these picks on the player's behalf, and leaves the move for them to confirm. */
  propose(names) {
    if (this.#pending || !this.#draft.menu) return;
    this.skip();
    this.#change(Draft.restore(this.#draft.menu, names));
  }

  /** Keeps sketches on show, such as a sealed order or advice, until it is given `null`. */
  stand(sketches) {
    this.#standing = sketches ? readSketches(sketches) : [];
    this.#draw();
  }

  /** Sets the prompt's line for while no menu is on offer. */
  status(text) {
    this.#status = text;
    this.#draw();
  }

  /** The pending move was taken. */
  settle() {
    if (this.#pending) this.offer(null);
  }

  /** The pending move was refused, so its menu is open again. */
  refuse() {
    if (!this.#pending) return;
    this.#pending = false;
    this.#previewedTurn = null;
    this.#change(this.#draft.cut(0));
  }

  /** Plays the events that led from the fragments `from` to the present ones. */
  play(events, { from = this.#earlier, narrated = false } = {}) {
    this.remember(events, from);
    return this.#run(narrated);
  }

  /** Keeps events for `replay` without playing them. */
  remember(events, from) {
    this.#story = { events: readEvents(events), from };
  }

  async replay() {
    if (this.#story) await this.#run(true);
  }

  skip() {
    if (!this.#playback) return;
    this.#playback.stop();
    this.#playback = null;
    this.#draw();
    this.#emit("board:played");
  }

  async #run(narrated) {
    this.skip();
    const { events, from } = this.#story;
    const picture = new Picture(this.#grid.tiles, from);
    // The mover has watched their coaster turn already, in the preview.
    const previewed = ({ sketch }) => sketch.turn && `${sketch.turn}` === this.#previewedTurn;
    const seen = narrated ? 0 : events.findIndex(previewed) + 1;
    this.#previewedTurn = null;
    for (const { sketch } of events.slice(0, seen)) picture.apply(sketch);

    const playback = (this.#playback = new Playback(this.#grid, picture, () => this.#draw()));
    const watched = narrated || !(document.hidden || motion.prefersStillness());
    if (watched) await playback.run(events.slice(seen), narrated);
    if (this.#playback === playback) this.skip();
  }

  #click(event) {
    const button = event.target.closest('button[name="pick"], .prompt [data-action]');
    if (!button) return;
    event.preventDefault();
    const byKey = event.detail === 0;
    // During a story the board shows the past, so a move picked on it needs a second look.
    const unsure = Boolean(this.#playback?.narration) || (this.#touching && !byKey);
    this.skip();
    if (this.#pending) return;

    const { action } = button.dataset;
    if (action === "back") this.#escape();
    else if (action === "play" || action === "seal") this.#send();
    else if (!action) this.#pick(button, unsure);

    if (!byKey || this.#pending || !this.#draft.menu) return;
    const confirmation = this.#prompt.action(this.#terms.sealing ? "seal" : "play");
    this.#keyboard.advance(this.#draft.whole ? confirmation : null);
    announce(this.#draft.line);
  }

  #pick(button, unsure) {
    const draft = this.#draft;
    const offer = draft.offers.get(button.value);
    if (!offer) {
      motion.nudge([...this.#root.querySelectorAll('.stock[data-offer="next"]')]);
      return;
    }
    const { choice, depth, next } = offer;
    const twin = choice.spot === "stock" && !button.hasAttribute("aria-pressed");
    if (choice.spot === "stock") this.#stashes.held = button;
    if (draft.choices[depth] === choice && !twin) {
      // A second press confirms a whole move, and puts anything else back.
      if (choice.next) this.#change(draft.cut(depth));
      else this.#send();
      return;
    }
    this.#change(draft.with(offer));
    const needsALook = unsure || this.#terms.sealing || !next || choice.spot === "turn";
    // A button confirms by itself, unless it has captures to show to someone who cannot hover.
    const confirms = choice.spot === "button" && !(unsure && choice.sketch.marks.length);
    if (!choice.next && (confirms || !needsALook)) this.#send();
  }

  #escape() {
    if (this.#playback) this.skip();
    else if (this.#draft.last && !this.#pending) this.#change(this.#draft.cut(-1));
  }

  #hover({ pointerType, target }) {
    if (pointerType !== "mouse") return;
    const name = target.closest('.square[data-offer="next"], .prompt [data-offer]')?.value ?? null;
    if (name === this.#hovered) return;
    this.#hovered = name;
    this.#draw();
  }

  #change(draft) {
    const [before, after] = [this.#draft, draft].map(turnOf);
    this.#draft = draft;
    this.#hovered = null;
    this.#draw();
    const angle = (turn, tile) => (turn?.[0] === tile ? turn[1] : 0);
    for (const tile of this.#grid.tiles.keys()) {
      motion.turn(this.#grid.tile(tile), angle(after, tile) - angle(before, tile));
    }
  }

  #send() {
    const move = this.#draft.text;
    this.#pending = true;
    this.#previewedTurn = turnOf(this.#draft)?.join() ?? null;
    this.#draw();
    if (!this.#emit("board:move", { move })) return;
    const form = document.getElementById("board-form");
    const field = { type: "hidden", name: "move", value: move };
    form.append(Object.assign(document.createElement("input"), field));
    form.submit();
  }

  #emit(name, detail) {
    const event = new CustomEvent(name, { detail, bubbles: true, cancelable: true });
    return this.#root.dispatchEvent(event);
  }

  #picture() {
    const picture = new Picture(this.#grid.tiles, this.#fragments);
    const { choices, offers, last } = this.#draft;
    const previews = last ? choices.map((choice) => choice.sketch) : [...this.#standing];
    const [lastMove] = readSketches(this.#fragments.marks);
    if (previews.length) {
      picture.tokens = lastMove.tokens;
    } else {
      picture.apply({ ...lastMove, turn: null });
      picture.turned = lastMove.turn;
    }
    const hovered = offers.get(this.#hovered);
    if (hovered?.next) previews.push(hovered.choice.sketch);
    for (const sketch of previews) picture.apply(sketch, { preview: true });
    return picture;
  }

  #draw() {
    const pending = this.#pending;
    const offered = pending ? NO_MENU : this.#draft;
    const narration = this.#playback?.narration;
    const { seat, sealing } = this.#terms;
    const { element } = this.#grid;
    this.#keyboard.keepingFocus(() => {
      this.#grid.draw(this.#playback?.picture ?? this.#picture());
      this.#grid.offer(offered);
      this.#stashes.draw(this.#fragments, seat, offered);
      this.#prompt.draw({ draft: offered, sealing, pending, narration, status: this.#status });
      setAttribute(element, "data-pending", pending);
      setAttribute(element, "data-playing", this.#playback && (narration ? "narrated" : "brisk"));
    });
  }
}

const turnOf = (draft) => draft.choices.findLast(({ sketch }) => sketch.turn)?.sketch.turn;

import { Builder } from "./builder.js";
import { readEvents, readSketches } from "./documents.js";
import { setAttribute } from "./dom.js";
import { Draft } from "./draft.js";
import { listenForDrags } from "./drags.js";
import { Grid } from "./grid.js";
import { Keyboard } from "./keyboard.js";
import * as motion from "./motion.js";
import { Narrator } from "./narrator.js";
import { Picture } from "./picture.js";
import { offerTheSetting } from "./preferences.js";
import { listenForPresses } from "./presses.js";
import { Prompt } from "./prompt.js";
import { Stashes } from "./stashes.js";

/**
 * A board that the server drew, brought to life. It knows no rules: it shows fragments, offers the
 * choices of a menu, and plays events. It looks only inside its root, so a page may have many.
 *
 * Its root gets `board:move` (with `detail.move` and `detail.premove`) when a move is whole. Unless
 * that event is cancelled, the board's form is posted. It gets `board:sound` (with `detail.sound`)
 * as events are shown, and `board:setback` (with `detail.setback`) when a premove cannot be sent.
 */
export class Board {
  #root;
  #form;
  #grid;
  #prompt;
  #stashes;
  #keyboard;
  #builder;
  #narrator;

  #fragments;
  #earlier;
  #order;
  #fixed;
  #status;

  #hovered = null;
  #hurried = false;
  #story = null;
  #previewedTurn = null;

  constructor(root, { signal } = {}) {
    const element = root.querySelector('.board[role="group"]');
    const state = JSON.parse(element.nextElementSibling.textContent);
    const { menu: json, seat, sealing, provisional } = state;
    this.#root = root;
    this.#form = state.form;
    this.#fragments = this.#earlier = state.fragments;
    this.#order = readSketches(state.order);
    this.#fixed = state.fixed;
    this.#status = state.status;

    const grid = (this.#grid = new Grid(element));
    const prompt = (this.#prompt = new Prompt(root.querySelector(".prompt")));
    const stashes = (this.#stashes = new Stashes(root));
    const keyboard = (this.#keyboard = new Keyboard(root, grid, () => this.#escape(), signal));
    const builder = (this.#builder = new Builder({ json, seat, sealing, provisional }, state.draft, {
      onChange: (before) => this.#changed(before),
      onSend: (premove) => this.#send(premove),
      onSetback: (setback) => this.#emit("board:setback", { setback }),
    }));
    const narrator = (this.#narrator = new Narrator(grid, {
      redraw: () => this.#draw(),
      sound: (sound) => this.#emit("board:sound", { sound }),
    }));

    const hover = (name) => this.#hover(name);
    const parts = { root, builder, grid, keyboard, narrator, prompt, stashes, hover };
    listenForPresses(parts, signal);
    listenForDrags(parts, signal);
    offerTheSetting();
    this.#draw();
    element.dataset.ready = "";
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

  get hasPremove() {
    return this.#builder.premove === "queued";
  }

  /** While another moment is on show, the menu and its picks are hidden, but follow the game. */
  set lookingBack(isLookingBack) {
    this.#builder.isSetAside = isLookingBack;
    this.#hovered = null;
    this.#draw();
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

  /** While the viewer's clock runs, nothing is narrated unasked, and turns play out quickly. */
  set hurried(hurried) {
    if (hurried && !this.#hurried && this.#narrator.narration) this.skip();
    this.#hurried = hurried;
  }

  /** Follows a live game to new fragments, by way of the events that led there, if any did. */
  tell(fragments, events, { narrated = false } = {}) {
    if (!events) return this.update(fragments);
    this.#earlier = this.#fragments;
    this.#fragments = { ...this.#fragments, ...fragments };
    this.remember(events, this.#earlier);
    // One line needs no telling, unless it must wait its turn. A hidden tab has nobody to tell.
    const worthTelling = this.#story.events.length > 1 || this.#narrator.narration;
    if (narrated && worthTelling && !this.#hurried && !document.hidden) this.#narrator.queue(this.#story);
    else this.#run({ rushed: this.#hurried });
  }

  /**
   * Offers a menu, or none. A half-built move stays while the menu, or the `turn`, is the same. A
   * move made from a `provisional` menu waits, and is sent if the next real one has it, unless a
   * move was `undone` meanwhile.
   */
  offer(menu, { seat = this.#builder.terms.seat, sealing = false, provisional = false, turn, undone } = {}) {
    const json = menu && (typeof menu === "string" ? menu : JSON.stringify(menu));
    const before = this.#builder.draft;
    this.#builder.offer({ json, seat, sealing, provisional, turn, undone });
    if (this.#builder.draft !== before) this.#hovered = null;
    this.#draw();
  }

  /** Makes these picks on the player's behalf, and leaves the move for them to confirm. */
  propose(names) {
    const { menu } = this.#builder.open;
    if (!menu) return;
    this.skip();
    this.#builder.change(Draft.restore(menu, names));
  }

  /**
   * Keeps sketches on show, such as a sealed order or advice, until it is given `null`. Unless they
   * are `fixed`, they make way for the viewer's own picks.
   */
  showOrder(sketches, { fixed = false } = {}) {
    this.#fixed = fixed;
    this.#order = sketches ? readSketches(sketches) : [];
    this.#draw();
  }

  /** Sets the prompt's line for while no menu is on offer. */
  status(text) {
    this.#status = text;
    this.#draw();
  }

  /** The pending move was refused, so its menu is open again. */
  refuse() {
    if (this.#builder.pending) this.#previewedTurn = null;
    this.#builder.refuse();
  }

  /** Plays the events that led from the fragments `from` to the present ones. */
  play(events, { from = this.#earlier, narrated = false } = {}) {
    this.remember(events, from);
    return this.#run({ narrated });
  }

  /** Keeps events for `replay` without playing them. */
  remember(events, from) {
    this.#story = { events: readEvents(events), from, to: this.#fragments };
  }

  async replay() {
    if (this.#story) await this.#run({ narrated: true });
  }

  skip() {
    this.#narrator.skip();
  }

  #run(manner) {
    // The mover has watched their coaster turn already, in the preview.
    const previewed = ({ sketch }) => sketch.turn && `${sketch.turn}` === this.#previewedTurn;
    const seen = manner.narrated ? 0 : this.#story.events.findIndex(previewed) + 1;
    this.#previewedTurn = null;
    return this.#narrator.play(this.#story, { ...manner, seen });
  }

  #escape() {
    if (this.#narrator.playback) this.skip();
    else if (this.#builder.premove === "queued") this.#builder.clear();
    else this.#builder.back();
  }

  #hover(name) {
    if (name === this.#hovered) return;
    this.#hovered = name;
    this.#draw();
  }

  #changed(before) {
    this.#hovered = null;
    this.#draw();
    if (this.#builder.isSetAside) return;
    const angle = ({ turn }, tile) => (turn?.[0] === tile ? turn[1] : 0);
    for (const tile of this.#grid.tiles.keys()) {
      if (tile === this.#grid.held) continue;
      motion.turn(this.#grid.tile(tile), angle(this.#builder.draft, tile) - angle(before, tile));
    }
  }

  #send(premove) {
    const { text: move, turn } = this.#builder.draft;
    this.#previewedTurn = turn?.join() ?? null;
    this.#draw();
    if (!this.#emit("board:move", { move, premove })) return;
    const form = document.getElementById(this.#form);
    const field = { type: "hidden", name: "move", value: move };
    form.append(Object.assign(document.createElement("input"), field));
    form.submit();
  }

  #emit(name, detail) {
    const event = new CustomEvent(name, { detail, bubbles: true, cancelable: true });
    return this.#root.dispatchEvent(event);
  }

  get #view() {
    const { open, shown, pending, premove, terms, isSetAside } = this.#builder;
    return { open, shown, terms, pending: pending && !isSetAside, premove: isSetAside ? null : premove };
  }

  #picture() {
    const picture = new Picture(this.#grid.tiles, this.#fragments);
    const { shown: draft, premove, pending } = this.#view;
    const idle = premove === "idle";
    const picked = idle ? [] : draft.choices.map((choice) => choice.sketch);
    const previews = [...(draft.begun && !this.#fixed ? [] : this.#order), ...picked];
    const [lastMove, more] = readSketches(this.#fragments.marks);
    if (draft.begun || pending || this.#order.length) {
      picture.tokens = lastMove.tokens;
    } else {
      picture.apply({ ...lastMove, turn: null });
      picture.turned = lastMove.turn;
      picture.traces = more?.tokens ?? [];
    }
    if (more) picture.apply({ ...more, tokens: [] });
    const hovered = draft.offers.get(this.#hovered);
    if (hovered?.next && !idle) previews.push(hovered.choice.sketch);
    for (const sketch of previews) picture.apply(sketch, { preview: true });
    return picture;
  }

  #draw() {
    const { open: draft, pending, premove, terms } = this.#view;
    const { playback, narration } = this.#narrator;
    const { seat, sealing } = terms;
    const { element } = this.#grid;
    this.#keyboard.keepingFocus(() => {
      this.#grid.draw(playback?.picture ?? this.#picture());
      this.#grid.offer(draft);
      this.#grid.drawZones(this.#fragments);
      this.#grid.stress(seat);
      this.#stashes.draw(playback?.stashes ?? this.#fragments, seat, draft);
      this.#prompt.draw({ draft, sealing, pending, premove, narration, status: this.#status });
      setAttribute(this.#root, "data-premove", premove);
      setAttribute(element, "data-pending", pending);
      setAttribute(element, "data-playing", playback && (narration ? "narrated" : "brisk"));
    });
  }
}

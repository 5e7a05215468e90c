import * as motion from "./motion.js";
import { Playback } from "./playback.js";

/** @import { Grid } from "./grid.js" */
/** @import { Sketch, Story, TurnEvent } from "./types.js" */

/**
 * @typedef {object} Manner
 * @property {boolean} [narrated] Whether each event is told in a line, at reading pace.
 * @property {boolean} [rushed] Whether the whole story must take about a second.
 * @property {number} [seen] How many events the viewer has already watched, in a preview.
 */

/**
 * What an event would sound like, weightiest first. The page makes the sound.
 *
 * @type {[string, (sketch: Sketch) => boolean][]}
 */
const SOUNDS = [
  ["capture", ({ marks }) => marks.some(([, mark]) => mark === "taken")],
  ["turn", ({ turn }) => Boolean(turn)],
  ["move", ({ travellers }) => travellers.some(Boolean)],
  ["place", ({ piles, tokens }) => piles.length + tokens.length > 0],
];

/** @param {TurnEvent[]} events */
const weightiestSound = (events) =>
  SOUNDS.find(([, isMadeBy]) => events.some(({ sketch }) => isMadeBy(sketch)))?.[0];

/** Plays one story at a time, and never has more than one waiting. */
export class Narrator {
  /** @type {Playback | null} */
  playback = null;
  /** @type {Story | null} */
  #waiting = null;
  #grid;
  #listeners;

  /**
   * @param {Grid} grid
   * @param {{ redraw: () => void, sound: (name: string) => void }} listeners
   */
  constructor(grid, listeners) {
    this.#grid = grid;
    this.#listeners = listeners;
  }

  get narration() {
    return this.playback?.narration ?? null;
  }

  /**
   * Plays a story now, in place of any other.
   *
   * @param {Story} story
   * @param {Manner} manner
   */
  async play(story, { narrated = false, rushed = false, seen = 0 }) {
    this.skip();
    const watched = narrated || !(document.hidden || motion.prefersStillness());
    const shown = watched ? seen : story.events.length;
    const sound = (/** @type {TurnEvent[]} */ events) => {
      const name = weightiestSound(events);
      if (name) this.#listeners.sound(name);
    };
    sound(story.events.slice(0, shown));

    const playback = new Playback(this.#grid, story, shown, { ...this.#listeners, sound });
    this.playback = playback;
    if (watched) await playback.run(narrated, rushed);
    if (this.playback !== playback) return;
    if (this.#waiting) await this.play(this.#waiting, { narrated: !document.hidden });
    else this.skip();
  }

  /**
   * Narrates a story once the present one has been told.
   *
   * @param {Story} story
   */
  queue(story) {
    if (this.narration) this.#waiting = story;
    else this.play(story, { narrated: true });
  }

  skip() {
    this.#waiting = null;
    if (!this.playback) return;
    this.playback.stop();
    this.playback = null;
    this.#listeners.redraw();
  }
}

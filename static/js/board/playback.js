import { readSketches } from "./documents.js";
import * as motion from "./motion.js";
import { Picture } from "./picture.js";

const EVENT_MS = 500;
const RUSHED_MS = 1000;

const readingTime = (line) => Math.min(600 + line.length * 20, 3500);

/** Plays a turn's events on a picture of the board as it stood. */
export class Playback {
  /** The line being told, if the playback is narrated. */
  narration = null;
  #story;
  #shown;
  #lying;
  #sound;
  #speed = 1;
  #pointers = [];
  #stopped = false;
  #interrupt = () => {};

  /** The first `shown` events have happened already. */
  constructor(grid, story, shown, { redraw, sound }) {
    this.grid = grid;
    this.picture = new Picture(grid.tiles, story.from);
    this.redraw = redraw;
    this.#story = story;
    this.#shown = shown;
    this.#sound = sound;
    const [before, after] = [story.from, story.to].map(({ marks }) => readSketches(marks)[0].tokens);
    this.#lying = before.filter((token) => after.some((other) => `${other}` === `${token}`));
    this.picture.tokens = before;
    for (const { sketch } of story.events.slice(0, shown)) this.picture.apply(sketch);
  }

  /** The stashes as the story has them: each changes with the last event about its seat. */
  get stashes() {
    const { events, from, to } = this.#story;
    const ahead = events.slice(this.#shown).flatMap(({ seats }) => seats.map((seat) => `stash:${seat}`));
    return { ...to, ...Object.fromEntries(ahead.map((key) => [key, from[key]])) };
  }

  async run(narrated, rushed) {
    const events = this.#story.events.slice(this.#shown);
    if (rushed) this.#speed = Math.max(1, (events.length * EVENT_MS) / RUSHED_MS);
    for (const event of events) {
      if (this.#stopped) return;
      if (narrated) this.narration = { line: event.line, last: event === events.at(-1) };
      const readBy = performance.now() + readingTime(event.line);
      this.#sound([event]);
      await this.#play(event.sketch);
      if (narrated) await this.#pause(readBy - performance.now());
    }
  }

  stop() {
    this.#stopped = true;
    this.#interrupt();
  }

  /** What leaves a square moves first. Then the sketch is drawn, and what is new arrives. */
  async #play(sketch) {
    const { grid, picture } = this;
    const square = (name) => grid.squares.get(name);
    const piles = new Map(sketch.piles);
    const journeys = sketch.paths.filter((path) => piles.has(path.at(-1)));
    const travelled = journeys.flatMap((path) => [path[0], path.at(-1)]);
    const taken = sketch.marks.filter(([, mark]) => mark === "taken").map(([name]) => name);
    const changed = [...piles.keys()].filter((name) => !travelled.includes(name));
    const losing = changed.filter((name) => !piles.get(name) || taken.includes(name));
    const gaining = changed.filter((name) => !losing.includes(name));

    // A path along which nothing travelled was only a pointer, and goes with its event.
    picture.paths = picture.paths.filter((path) => !this.#pointers.includes(path));
    this.#pointers = sketch.paths.filter((path) => !journeys.includes(path));
    const hovering = picture.tokens.map(String);
    // What hovers both before and after the turn, such as a weapon set down, stays throughout.
    picture.tokens = [...new Map([...this.#lying, ...sketch.tokens].map((token) => [`${token}`, token])).values()];
    this.redraw();
    const fresh = sketch.tokens.filter((token) => !hovering.includes(String(token)));
    await this.#finish([
      ...fresh.flatMap(([name]) => motion.appear(square(name))),
      ...journeys.flatMap((path) => motion.travel(path.map(square), sketch.travellers[sketch.paths.indexOf(path)])),
      ...losing.flatMap((name) => motion.lift(square(name))),
    ]);
    if (this.#stopped) return;

    picture.apply({ ...sketch, tokens: [] });
    this.#shown += 1;
    this.redraw();
    await this.#finish([
      ...(sketch.turn ? motion.turn(grid.tile(sketch.turn[0]), sketch.turn[1]) : []),
      ...gaining.flatMap((name) => motion.land(square(name))),
    ]);
  }

  #finish(animations) {
    for (const animation of animations) animation.playbackRate = this.#speed;
    this.#interrupt = () => animations.forEach((animation) => animation.cancel());
    return Promise.allSettled(animations.map((animation) => animation.finished));
  }

  #pause(milliseconds) {
    if (this.#stopped) return null;
    return new Promise((resolve) => {
      this.#interrupt = resolve;
      setTimeout(resolve, milliseconds);
    });
  }
}

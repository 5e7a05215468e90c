import * as motion from "./motion.js";

const readingTime = (line) => Math.min(600 + line.length * 20, 3500);

/** Plays a turn's events on a picture of the board as it stood. */
export class Playback {
  /** The line being told, if the playback is narrated. */
  narration = null;
  #pointers = [];
  #stopped = false;
  #interrupt = () => {};

  constructor(grid, picture, redraw) {
    this.grid = grid;
    this.picture = picture;
    this.redraw = redraw;
  }

  async run(events, narrated) {
    for (const event of events) {
      if (this.#stopped) return;
      if (narrated) this.narration = { line: event.line, last: event === events.at(-1) };
      const readBy = performance.now() + readingTime(event.line);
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
    picture.tokens = [...sketch.tokens];
    this.redraw();
    const fresh = sketch.tokens.filter((token) => !hovering.includes(String(token)));
    await this.#finish([
      ...fresh.flatMap(([name]) => motion.appear(square(name))),
      ...journeys.flatMap((path) => motion.travel(path.map(square), piles.get(path.at(-1)))),
      ...losing.flatMap((name) => motion.lift(square(name))),
    ]);
    if (this.#stopped) return;

    picture.apply({ ...sketch, tokens: [] });
    this.redraw();
    await this.#finish([
      ...(sketch.turn ? motion.turn(grid.tile(sketch.turn[0]), sketch.turn[1]) : []),
      ...gaining.flatMap((name) => motion.land(square(name))),
    ]);
  }

  #finish(animations) {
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

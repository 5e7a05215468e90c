import { announce } from "../board/announce.js";
import { setText } from "../board/dom.js";
import { sound } from "./sounds.js";

const TICK_MS = 200;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Counts down from what the server last said. The time of day here plays no part. */
export class Clocks {
  #root;
  #faces;
  #seat;
  #warning;
  #clock = null;
  #forfeit = null;
  #days;
  #heardAt = 0;
  #isOffline = false;
  #warned = false;

  constructor(root, signal) {
    this.#root = root;
    this.#faces = [...root.querySelectorAll("[data-clock]")];
    this.#days = root.dataset.days;
    this.#warning = root.dataset.lowOnTime;
    const timer = setInterval(() => this.#draw(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** Whether anybody's time is going. */
  get isCounting() {
    return countdown({ clock: this.#clock, forfeit: this.#forfeit }) !== null;
  }

  /** A page cannot tell its own fault, which costs time, from the site's, so it counts on. */
  setOnline(online) {
    this.#isOffline = !online;
    this.#draw();
  }

  /**
   * Makes up for news that was slow to come. `times` were read within the last `roundTrip`
   * milliseconds, so a count that agrees with that is left alone.
   */
  check(times, roundTrip) {
    const [heard, read] = [countdown({ clock: this.#clock, forfeit: this.#forfeit }), countdown(times)];
    if (heard === null || read === null) return;
    const shown = heard - (performance.now() - this.#heardAt);
    this.#heardAt += Math.min(read, Math.max(shown, read - roundTrip)) - shown;
    this.#draw();
  }

  set({ clock, forfeit }, seat) {
    this.#forfeit = forfeit;
    this.#clock = clock;
    this.#seat = seat;
    this.#heardAt = performance.now();
    this.#draw();
  }

  #draw() {
    const spent = performance.now() - this.#heardAt;
    const firstMove = this.#forfeit && this.#root.querySelector("[data-forfeit]");
    if (firstMove) setText(firstMove, timeText(this.#forfeit - spent, this.#days));
    for (const face of this.#faces) {
      const seat = Number(face.dataset.clock);
      const running = this.#clock.running.includes(seat);
      const left = this.#clock.left[seat - 1] - (running ? spent : 0);
      const low = left < lowTime(this.#clock.full);
      setText(face, timeText(left, this.#days));
      face.classList.toggle("is-running", running);
      face.classList.toggle("is-unsure", running && this.#isOffline);
      face.classList.toggle("is-low", low);
      if (seat === this.#seat) this.#warn(low, running);
    }
  }

  #warn(low, running) {
    if (low && running && !this.#warned) {
      sound("low");
      announce(this.#warning);
    }
    this.#warned = low && (running || this.#warned);
  }
}

/** One of the times that are going, if any is. They all go at one pace. */
const countdown = ({ clock, forfeit }) => (clock?.running.length ? clock.left[clock.running[0] - 1] : (forfeit ?? null));

/** A tenth of the whole, but at least ten seconds unless the clock is tiny. */
const lowTime = (full) => Math.max(full / 10, Math.min(10000, full / 2));

export function timeText(milliseconds, days) {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (milliseconds > DAY_MS) return days.replace("{days}", Math.floor(hours / 24)).replace("{hours}", hours % 24);
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

import { announce } from "../board/announce.js";
import { chime } from "./sounds.js";

const TICK_MS = 200;
const DAY_MS = 24 * 60 * 60 * 1000;

const days = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "day", unitDisplay: "long" });

/** Counts down from what the server last said. The time of day here plays no part. */
export class Clocks {
  #faces;
  #seat;
  #warning;
  #clock = null;
  #heardAt = 0;
  #warned = false;

  constructor(root, seat, signal) {
    this.#faces = [...root.querySelectorAll("[data-clock]")];
    this.#seat = seat;
    this.#warning = root.dataset.lowOnTime;
    if (!this.#faces.length) return;
    const timer = setInterval(() => this.#draw(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  set(clock) {
    this.#clock = clock;
    this.#heardAt = performance.now();
    this.#draw();
  }

  #draw() {
    for (const face of this.#faces) {
      const seat = Number(face.dataset.clock);
      const running = this.#clock.running.includes(seat);
      const left = this.#clock.left[seat - 1] - (running ? performance.now() - this.#heardAt : 0);
      const low = left < lowTime(this.#clock.full);
      const text = timeText(left);
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("is-running", running);
      face.classList.toggle("is-low", low);
      if (seat === this.#seat) this.#warn(low, running);
    }
  }

  #warn(low, running) {
    if (low && running && !this.#warned) {
      chime("low");
      announce(this.#warning);
    }
    this.#warned = low && (running || this.#warned);
  }
}

/** A tenth of the whole, but at least ten seconds unless the clock is tiny. */
const lowTime = (full) => Math.max(full / 10, Math.min(10000, full / 2));

function timeText(milliseconds) {
  if (milliseconds > DAY_MS) return days.format(Math.round(milliseconds / DAY_MS));
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

import { prefer, preference } from "../board/preferences.js";

const TABLES_REMEMBERED = 50;

/** Counts the lines of chat that have not yet been on the screen, and offers the way to them. */
export class Unread {
  #table;
  #log;
  #button;
  #onCount;
  #isInView = false;

  /**
   * @param {HTMLElement} root
   * @param {(count: number) => void} onCount
   * @param {AbortSignal} signal
   */
  constructor(root, onCount, signal) {
    this.#table = root.dataset.id;
    this.#log = /** @type {HTMLElement} */ (root.querySelector(".chat__log"));
    this.#button = /** @type {HTMLElement} */ (root.querySelector(".unread"));
    this.#onCount = onCount;
    const watcher = new IntersectionObserver(
      (changes) => {
        this.#isInView = changes[changes.length - 1].intersectionRatio >= 0.9;
        this.count();
      },
      { threshold: 0.9 },
    );
    watcher.observe(this.#log);
    signal.addEventListener("abort", () => watcher.disconnect());
    document.addEventListener("visibilitychange", () => this.count(), { signal });
    this.#button.addEventListener("click", () => {
      this.#log.focus({ preventScroll: true });
      this.#log.scrollIntoView({ block: "center" });
    });
  }

  /** The numbers of the lines that others have written, less the muted ones. */
  get lines() {
    const lines = this.#log.querySelectorAll("[data-author]:not([data-mine], [hidden])");
    return [...lines].map((line) => Number(line.getAttribute("data-entry")));
  }

  count() {
    /** @type {[string | undefined, number][]} By table, the last line that was read. */
    const marks = preference("read", []);
    const read = new Map(marks).get(this.#table) ?? 0;
    const unread = this.lines.filter((number) => number > read);
    if (unread.length && this.#isInView && !document.hidden) {
      const others = marks.filter(([table]) => table !== this.#table);
      prefer("read", [...others, [this.#table, unread.at(-1)]].slice(-TABLES_REMEMBERED));
      unread.length = 0;
    }
    this.#button.hidden = !unread.length;
    this.#button.querySelector("[data-count]")?.replaceChildren(`${unread.length}`);
    this.#onCount(unread.length);
  }
}

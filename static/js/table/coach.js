import { announce } from "../board/announce.js";
import { prefer, preference } from "../board/preferences.js";

/** How long a tip has before the next one that waits. */
const READING_MS = 8000;
/** One that the player's own pick replaces sooner than this will come again. */
const GLANCE_MS = 3000;
const RIVALS_KEPT = 50;

/**
 * @typedef {{ threats: string[] | null, over: boolean }} State
 * @typedef {{ game: string, tips: Record<string, string>, happened: string[] }} Script
 */

/** Tells each tip of `games/coaching.py` once, when its cue comes. This browser keeps which are read. */
export class Coach {
  #root;
  #box;
  #signal;
  /** @type {Script} */
  #script;
  #state;
  /** @type {Map<string, string>} By cue: the tips about what has happened, until they are read. */
  #news = new Map();
  /** @type {[string, string][]} The kinds and lines of events that the board has yet to tell. */
  #untold = [];
  /** @type {{ cue: string, since: number } | null} */
  #shown = null;
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {State} state
   * @param {AbortSignal} signal
   */
  constructor(root, state, signal) {
    this.#root = root;
    this.#state = state;
    this.#signal = signal;
    this.#box = this.#find(".tip");
    this.#script = JSON.parse(
      this.#box.querySelector("script")?.text ?? '{"game":"","tips":{},"happened":[]}',
    );
    this.#find(".tip button").addEventListener("click", () => this.#dismiss());
    root.addEventListener("board:move", () => this.#isRead && this.#dismiss());
    document.addEventListener("visibilitychange", () => this.#restart(), { signal });
    const picks = new MutationObserver(() => this.#update());
    picks.observe(this.#find(".prompt"), { attributes: true, childList: true, subtree: true });
    this.#offerTheSetting();
    this.#hear(["start", ...this.#script.happened.map((kind) => `event:${kind}`)]);
    this.follow(state, []);
  }

  /**
   * @param {State} state
   * @param {[string, string][]} events Those that have just come, by kind and line.
   */
  follow(state, events) {
    this.#state = state;
    this.#untold.push(...events);
    this.#noticeThreats();
    this.#noticeRivals();
    this.#update();
  }

  /** @param {string[]} cues */
  #hear(cues) {
    for (const [cue, text] of this.#unread()) if (cues.includes(cue)) this.#news.set(cue, text);
  }

  /** A tip waits until the story reaches its event, or is skipped. */
  #keepUpWithTheStory() {
    const told = this.#root.querySelector("[data-narrating] .prompt__line")?.textContent;
    const count = told ? this.#untold.findIndex(([, line]) => line === told) + 1 : Infinity;
    this.#hear(this.#untold.splice(0, count).map(([kind]) => `event:${kind}`));
  }

  #noticeThreats() {
    if (!this.#state.threats?.length) this.#news.delete("threat");
    else if (!this.#read.includes("threat"))
      this.#news.set("threat", this.#box.dataset.threat ?? "");
  }

  /** Each time that an opponent begins to see threats is news, even to those who take no tips. */
  #noticeRivals() {
    const name = this.#root.querySelector(".play__others .bar:has(.sees-threats) bdi")?.textContent;
    const { id = "" } = this.#root.dataset;
    const told = preference("rivals", /** @type {string[]} */ ([]));
    if (name && !told.includes(id))
      this.#news.set("rival", this.#box.dataset.rival?.split("{name}").join(name) ?? "");
    if (name) return;
    this.#news.delete("rival");
    if (told.includes(id))
      prefer(
        "rivals",
        told.filter((each) => each !== id),
      );
  }

  /** What the player is doing comes first, then what has happened, then what they could do. */
  #wanted() {
    if (this.#state.over) return undefined;
    const news = [...this.#news].filter(([cue]) => cue !== "rival" && preference("tips", true));
    const cues = this.#cuesOfPicks();
    const tips = this.#unread().filter(([cue]) => cues.includes(cue));
    const isBusy = !this.#find('[data-action="back"]').hidden;
    return (
      (isBusy ? [...tips, ...news] : [...news, ...tips])[0] ??
      [...this.#news].find(([cue]) => cue === "rival")
    );
  }

  #cuesOfPicks() {
    if (!this.#root.querySelector(".prompt[data-asking]")) return [];
    const picked = this.#picks('[aria-pressed="true"]');
    const spots = this.#picks('[data-offer="next"]').map((pick) => pick.split(":")[0]);
    return [
      ...picked.map((pick) => `picked:${pick}`),
      ...spots.map((spot) => `${picked.length ? "next" : "first"}:${spot}`),
    ];
  }

  #update() {
    this.#keepUpWithTheStory();
    const [tip, shown] = [this.#wanted(), this.#shown];
    if (tip?.[0] === shown?.cue) return;
    // With nothing else to say, what has been read stays until the player's next move.
    if (!tip && this.#isRead && !this.#state.over) return;
    if (shown && !document.hidden && performance.now() - shown.since > GLANCE_MS)
      this.#note(shown.cue);
    this.#show(tip);
  }

  #dismiss() {
    if (this.#shown) this.#note(this.#shown.cue);
    this.#show(this.#wanted());
  }

  /** @param {[string, string] | undefined} tip */
  #show(tip) {
    const [cue, text = ""] = tip ?? [];
    if (!cue && this.#box.contains(document.activeElement))
      this.#find('.board [tabindex="0"]').focus({ preventScroll: true });
    this.#shown = cue ? { cue, since: 0 } : null;
    this.#box.hidden = !cue;
    this.#find(".tip p").textContent = text;
    announce(text);
    this.#restart();
  }

  /** Nobody reads a hidden tab, what a banner hides, or what has been scrolled past. */
  #restart() {
    clearTimeout(this.#timer);
    const shown = this.#shown;
    if (!shown || this.#signal.aborted) return;
    shown.since = performance.now();
    if (document.hidden) return;
    this.#timer = setTimeout(() => {
      const isOnScreen = this.#box.getBoundingClientRect().top >= 0;
      if (!isOnScreen || getComputedStyle(this.#box).visibility === "hidden")
        return this.#restart();
      this.#note(shown.cue);
      this.#update();
    }, READING_MS);
  }

  #offerTheSetting() {
    const box = this.#root.querySelector('[data-setting="tips"]');
    if (!(box instanceof HTMLInputElement)) return;
    box.checked = preference("tips", true);
    box.addEventListener("change", () => {
      prefer("tips", box.checked);
      this.#show(this.#wanted());
    });
  }

  /** @param {string} cue */
  #note(cue) {
    this.#news.delete(cue);
    if (cue === "rival")
      prefer("rivals", [this.#root.dataset.id, ...preference("rivals", [])].slice(0, RIVALS_KEPT));
    else prefer(`tips.${this.#script.game}`, [...new Set([...this.#read, cue])]);
  }

  get #read() {
    return preference(`tips.${this.#script.game}`, /** @type {string[]} */ ([]));
  }

  get #isRead() {
    return Boolean(this.#shown && this.#read.includes(this.#shown.cue));
  }

  #unread() {
    const read = this.#read;
    return preference("tips", true)
      ? Object.entries(this.#script.tips).filter(([cue]) => !read.includes(cue))
      : [];
  }

  /** @param {string} selector */
  #picks(selector) {
    return Array.from(
      this.#root.querySelectorAll(selector),
      (each) => each.getAttribute("value") ?? "",
    );
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(selector));
  }
}

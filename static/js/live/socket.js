const PING_MS = 4000;
const ANSWER_MS = 5000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const COOKIE_CHECK_MS = 500;
const OVER_LIMIT = 4429;
const OVER_LIMIT_RETRY_MS = 20000;

/**
 * A page's one socket, to `icehouse/live/page.py`. It notices when it has gone quiet, and comes back
 * by itself. It gives a `message` event for each message, and a `connection` event with
 * `isOnline` and `wentSilent` whenever it comes or goes.
 */
class PageSocket extends EventTarget {
  /** @type {string?} The page's table, "" for none, or null while no socket is wanted. */
  table = null;
  isOpen = false;
  openedHidden = false;
  pingedAt = 0;
  /** @type {WebSocket?} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #cookies = "";
  /** @type {string[]?} What has come while the table's scripts are still on their way. */
  #held = null;
  #isUnclaimed = false;

  constructor() {
    super();
    const hurry = () => this.#socket || document.hidden || this.#connect();
    addEventListener("online", hurry);
    addEventListener("pageshow", hurry);
    addEventListener("offline", () => this.#lost());
    addEventListener("pagehide", () => this.#hangUp());
    document.addEventListener("visibilitychange", hurry);
    // A sign-in in another tab changes the CSRF cookie, and a socket keeps the cookies it began with.
    const renew = () => this.#socket && document.cookie !== this.#cookies && this.#reopen();
    setInterval(renew, COOKIE_CHECK_MS);
    const table = document.getElementById("table")?.dataset.id;
    if (table) this.#openAhead(table);
  }

  /** @param {string?} table As above. */
  open(table) {
    this.#isUnclaimed = false;
    // Not at once, so that the caller can finish setting up.
    if (this.#held) queueMicrotask(() => this.#release());
    if (this.#held && table === this.table) return;
    this.table = table;
    this.#reopen();
  }

  /**
   * @param {"message" | "connection"} type
   * @param {(detail: any) => void} handler
   * @param {AbortSignal} [signal]
   */
  on(type, handler, signal) {
    this.addEventListener(type, (e) => handler(/** @type {CustomEvent} */ (e).detail), { signal });
  }

  /**
   * False if there is no socket to send it on.
   * @param {object} message
   */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
    return this.isOpen;
  }

  /**
   * Connects while a table's scripts load, and keeps what it hears until they `open` it.
   * @param {string} table
   */
  #openAhead(table) {
    this.open(table);
    this.#held = [];
    this.#isUnclaimed = true;
    // If those scripts never come, its player must not count as here, but panels need a socket.
    document.addEventListener("DOMContentLoaded", () => this.#isUnclaimed && this.open(""));
  }

  #release() {
    const [held, socket] = [this.#held ?? [], this.#socket];
    this.#held = null;
    // A message may make the page hang up, and the rest are then stale.
    for (const data of held) if (this.#socket === socket) this.#hear(data);
    if (held.length && this.isOpen) this.#ping(); // The clocks ran on meanwhile.
  }

  #reopen() {
    this.#hangUp();
    this.#connect();
  }

  #connect() {
    if (this.table === null) return;
    // Said at once, since even a moment's look clears a player's notices.
    this.openedHidden = document.hidden;
    this.#cookies = document.cookie;
    const { lang } = document.documentElement;
    const query = `table=${this.table}&language=${lang}&looking=${!document.hidden}`;
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/live?${query}`);
    this.#socket.onmessage = ({ data }) => (this.#held ? this.#held.push(data) : this.#hear(data));
    this.#socket.onclose = ({ code }) => this.#lost({ code });
    this.#after(ANSWER_MS * 2, () => this.#lost());
  }

  /** @param {string} data */
  #hear(data) {
    this.#after(PING_MS, () => this.#ping());
    if (data === "pong") return;
    const detail = JSON.parse(data);
    if (detail.whole && !this.isOpen) {
      this.isOpen = true;
      this.#failures = 0;
      this.#report(false);
    }
    this.dispatchEvent(new CustomEvent("message", { detail }));
  }

  #ping() {
    this.pingedAt = performance.now();
    this.#socket?.send(this.table ? "time" : "ping");
    this.#after(ANSWER_MS, () => this.#lost({ wentSilent: true }));
  }

  #lost({ code = 0, wentSilent = false } = {}) {
    this.#hangUp();
    if (this.table === null) return;
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // At random, so that a restarted server is not met by every browser at once.
    const pause = code === OVER_LIMIT ? OVER_LIMIT_RETRY_MS : wait * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#connect());
    this.#report(wentSilent);
  }

  /** @param {boolean} wentSilent */
  #report(wentSilent) {
    const detail = { isOnline: this.isOpen, wentSilent };
    this.dispatchEvent(new CustomEvent("connection", { detail }));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.isOpen = false;
    this.#held &&= [];
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} delay
   * @param {() => void} step
   */
  #after(delay, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delay);
  }
}

export const socket = new PageSocket();

const PING_MS = 4000;
const ANSWER_MS = 5000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const SILENT = "silent";
const OVER_LIMIT = 4429;
const OVER_LIMIT_RETRY_MS = 20000;

/**
 * A socket that notices when it has gone quiet, and comes back by itself. The document gets a
 * `connection` event, with `detail.isOnline`, whenever it comes or goes.
 */
export class Connection {
  #url;
  #handlers;
  #signal;
  #socket = null;
  #greeted = false;
  #failures = 0;
  #timer;
  openedHidden = false;
  pingedAt = 0;

  constructor(path, signal, handlers) {
    this.#url = new URL(`${path}?language=${document.documentElement.lang}`, location.href);
    this.#url.protocol = location.protocol.replace("http", "ws");
    this.#handlers = handlers;
    this.#signal = signal;
    const hurry = () => this.#socket || document.hidden || this.#open();
    addEventListener("online", hurry, { signal });
    addEventListener("pageshow", hurry, { signal });
    addEventListener("offline", () => this.#lost(), { signal });
    addEventListener("pagehide", () => this.#close(), { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    signal.addEventListener("abort", () => this.#close());
    this.#open();
  }

  get isOpen() {
    return this.#greeted;
  }

  /** False if there is no socket to send it on. */
  send(message) {
    if (this.#greeted) this.#socket.send(JSON.stringify(message));
    return this.#greeted;
  }

  #open() {
    // Said at once, since even a moment's look clears a player's notices.
    this.openedHidden = document.hidden;
    this.#url.searchParams.set("looking", `${!this.openedHidden}`);
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = ({ code }) => this.#lost(code);
    this.#after(ANSWER_MS * 2, () => this.#lost());
  }

  #hear(data) {
    this.#after(PING_MS, () => {
      this.pingedAt = performance.now();
      this.#socket.send(this.#handlers.ping ?? "ping");
      this.#after(ANSWER_MS, () => this.#lost(SILENT));
    });
    if (data === "pong") return;
    const message = JSON.parse(data);
    if (message.whole && !this.#greeted) {
      this.#greeted = true;
      this.#failures = 0;
      this.#report(true);
    }
    this.#handlers.onMessage(message);
  }

  #lost(code) {
    this.#close();
    if (this.#signal.aborted) return;
    this.#report(false, code === SILENT);
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // At random, so that a restarted server is not met by every browser at once.
    const pause = code === OVER_LIMIT ? OVER_LIMIT_RETRY_MS : wait * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#open());
  }

  #report(isOnline, wentSilent = false) {
    this.#handlers.onOnline(isOnline, wentSilent);
    document.dispatchEvent(new CustomEvent("connection", { detail: { isOnline } }));
  }

  #close() {
    clearTimeout(this.#timer);
    this.#greeted = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(delay, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delay);
  }
}

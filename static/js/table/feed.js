import { Connection } from "./connection.js";
import { fetchJson } from "./requests.js";

const POLL_MS = 2000;
const PATIENCE_MS = 5000;

/**
 * @typedef {object} Handlers
 * @property {(message: object) => void} onMessage
 * @property {(snapshot: { state: { revision: number } }) => void} onPolled
 * @property {(online: boolean) => void} onOnline Whether the site answers, by either way.
 * @property {(times: object, roundTrip: number) => void} onTimes The answer to a ping.
 * @property {() => void} onGreeted
 */

/** A table's news: by its socket or, while that is down, by plain requests. */
export class Feed {
  #url;
  #signal;
  #handlers;
  #connection;
  #polls = 0;

  /**
   * @param {string} url
   * @param {AbortSignal} signal
   * @param {Handlers} handlers
   */
  constructor(url, signal, handlers) {
    this.#url = url;
    this.#signal = signal;
    this.#handlers = handlers;
    let wasOpen = true;
    const sayIfLooking = () => this.send({ looking: !document.hidden });
    this.#connection = new Connection(`${url}/live`, signal, {
      ping: "time",
      onMessage: (/** @type {{ times?: object }} */ message) => {
        if (!message.times) handlers.onMessage(message);
        else handlers.onTimes(message.times, performance.now() - this.#connection.pingedAt);
      },
      onOnline: (/** @type {boolean} */ isOpen, /** @type {boolean} */ wentSilent) => {
        if (isOpen) {
          handlers.onOnline(true);
          handlers.onGreeted();
          if (document.hidden !== this.#connection.openedHidden) sayIfLooking();
        } else if (wasOpen) {
          // After a silence the request will probably hang too, so the player is told first.
          if (wentSilent) handlers.onOnline(false);
          this.poll();
        }
        wasOpen = isOpen;
      },
    });
    document.addEventListener("visibilitychange", sayIfLooking, { signal });
    // On a timer of its own, since Firefox holds new sockets back for long after a few failures.
    const timer = setInterval(() => this.isOpen || this.#polls || this.poll(), POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  get isOpen() {
    return this.#connection.isOpen;
  }

  /**
   * False if there is no socket to send it on.
   * @param {object} message
   */
  send(message) {
    return this.#connection.send(message);
  }

  /** Asks for the table by a plain request. Returns its state, if the site answers. */
  async poll() {
    this.#polls++;
    const snapshot = await fetchJson(`${this.#url}/state`, {}, PATIENCE_MS);
    this.#polls--;
    if (!this.isOpen && !this.#signal.aborted) {
      this.#handlers.onOnline(Boolean(snapshot?.state));
      if (snapshot?.state) this.#handlers.onPolled(snapshot);
    }
    return snapshot?.state;
  }
}

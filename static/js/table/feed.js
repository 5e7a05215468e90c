import { socket } from "../live/socket.js";
import { Glossary } from "./glossary.js";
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
  #polls = 0;

  /**
   * @param {string} table
   * @param {AbortSignal} signal
   * @param {Handlers} handlers
   */
  constructor(table, signal, handlers) {
    this.#url = `/t/${table}`;
    this.#signal = signal;
    this.#handlers = handlers;
    let wasOpen = true;
    const glossary = new Glossary();
    const sayIfLooking = () => socket.send({ looking: !document.hidden });
    /** @param {{ times?: object, panels?: object, state?: object }} message */
    const onMessage = (message) => {
      if (message.times) handlers.onTimes(message.times, performance.now() - socket.pingedAt);
      else if (message.state) handlers.onMessage(glossary.expand(message));
      else if (!message.panels) handlers.onMessage(message);
    };
    /** @param {{ isOnline: boolean, wentSilent: boolean }} connection */
    const onConnection = ({ isOnline, wentSilent }) => {
      if (isOnline) {
        handlers.onOnline(true);
        handlers.onGreeted();
        if (document.hidden !== socket.openedHidden) sayIfLooking();
      } else if (wasOpen) {
        // After a silence the request will probably hang too, so the player is told first.
        if (wentSilent) handlers.onOnline(false);
        this.poll();
      }
      wasOpen = isOnline;
    };
    socket.on("message", onMessage, signal);
    socket.on("connection", onConnection, signal);
    socket.open(table);
    signal.addEventListener("abort", () => socket.open(null));
    document.addEventListener("visibilitychange", sayIfLooking, { signal });
    // On a timer of its own, since Firefox holds new sockets back for long after a few failures.
    const timer = setInterval(() => this.isOpen || this.#polls || this.poll(), POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  get isOpen() {
    return socket.isOpen;
  }

  /**
   * False if there is no socket to send it on.
   * @param {object} message
   */
  send(message) {
    return socket.send(message);
  }

  /** Asks for the table by a plain request. Returns its state, if the site answers. */
  async poll() {
    this.#polls++;
    const snapshot = await fetchJson(`${this.#url}/state`, {}, PATIENCE_MS);
    this.#polls--;
    if (!this.isOpen && !this.#signal.aborted) {
      this.#handlers.onOnline(Boolean(snapshot?.state));
      if (snapshot?.state) this.#handlers.onPolled(new Glossary().expand(snapshot));
    }
    return snapshot?.state;
  }
}

import { announce } from "../board/announce.js";
import { Alerts } from "./alerts.js";
import { Connection } from "./connection.js";
import { Game } from "./game.js";
import { Notices } from "./notices.js";
import { Regions } from "./regions.js";
import { fetchJson, fetchPage, post } from "./requests.js";

/** A table's page, kept up to date by the messages of `presenters/updates.py`. */
export class TablePage {
  #root;
  #state;
  #regions;
  #notices;
  #alerts;
  #connection;
  #game = null;
  #ending = new AbortController();

  constructor(root, carried = "") {
    const { signal } = this.#ending;
    const start = startOf(root);
    this.#root = root;
    this.#state = start.state;
    this.#regions = new Regions(root);
    this.#notices = new Notices(root, carried);
    this.#alerts = new Alerts(root, signal);
    this.#connection = new Connection(`${root.dataset.url}/live`, signal, {
      onMessage: (message) => this.#receive(message),
      onOnline: (online) => this.#notices.setOnline(online),
      onRetry: () => this.#poll(),
    });
    if (root.querySelector(".play")) {
      const parts = { notices: this.#notices, connection: this.#connection };
      this.#game = new Game(root, start, parts, signal);
    }
    this.#alerts.show(isMyMove(this.#state));
    root.addEventListener("submit", (event) => this.#act(event));
  }

  #receive(message) {
    if (message.error) {
      this.#notices.refuse(message.error);
      this.#game?.refused(message.code);
      return;
    }
    const before = this.#state;
    const state = (this.#state = { ...before, ...message.state });
    if (state.rematch && !before.rematch && state.layout === before.layout) {
      this.#goTo(state.rematch);
    } else if (state.layout !== before.layout) {
      this.#renew(before);
    } else {
      this.#game?.receive(message, state);
      this.#regions.update(message.regions);
      this.#alerts.show(isMyMove(state));
      if (state.ply < before.ply) scrollTo(0, 0); // On a phone, a takeback is agreed below the board.
      if (isMyMove(state) && state.turn !== before.turn) {
        this.#alerts.ring();
        announce(state.status);
      }
    }
  }

  /** The seats have changed too much for a patch, so the page draws itself afresh, in place. */
  async #renew(before) {
    this.#ending.abort();
    const page = await fetchPage(this.#root.dataset.url);
    const root = page.getElementById("table");
    const { state } = startOf(root);
    const unseated = before.seat && !state.seat ? this.#root.dataset.signedOut : "";
    document.title = page.title;
    document.body.className = page.body.className;
    this.#root.replaceWith(root);
    scrollTo(0, 0);
    const renewed = new TablePage(root, this.#notices.refusal || unseated);
    announce(state.status);
    if (state.seat && state.turn !== undefined && before.turn === undefined) renewed.#alerts.ring();
  }

  /** While no socket gets through, plain requests may. */
  async #poll() {
    const snapshot = await fetchJson(`${this.#root.dataset.url}/state`);
    if (!snapshot?.state || this.#connection.isOpen || this.#ending.signal.aborted) return;
    if (snapshot.state.revision >= this.#state.revision) this.#receive(snapshot);
  }

  async #act(event) {
    const form = event.target;
    const fields = new FormData(form, event.submitter);
    if (!fields.has("action")) return;
    event.preventDefault();
    event.submitter?.closest("[popover]")?.hidePopover();
    if ("busy" in form.dataset) return;
    form.dataset.busy = "";
    const answer = await post(this.#root.dataset.url, fields);
    delete form.dataset.busy;
    if (!answer?.table) {
      this.#notices.refuse(answer?.error ?? this.#root.dataset.unreachable);
    } else if (answer.table !== this.#root.dataset.id) {
      this.#goTo(answer.table);
    } else {
      form.dispatchEvent(new CustomEvent("table:done", { detail: fields, bubbles: true }));
    }
  }

  #goTo(table) {
    if (this.#ending.signal.aborted) return;
    this.#ending.abort();
    // Replacing, since this page has let go of its socket and must not be come back to.
    location.replace(table);
  }
}

const startOf = (root) => JSON.parse(root.querySelector("#table-state").textContent);
const isMyMove = ({ waiting, seat }) => Boolean(waiting?.includes(seat));

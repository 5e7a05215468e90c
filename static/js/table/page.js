import { announce } from "../board/announce.js";
import { fillRegions, noteRegions } from "../live/regions.js";
import { dropStaleQuestions, listenForActions } from "./actions.js";
import { Feed } from "./feed.js";
import { Game } from "./game.js";
import { isAsked } from "./mover.js";
import { Notices } from "./notices.js";
import { fetchPage, importLate, onceLoaded, unlessSeen } from "./requests.js";
import { offerTheSetting, sound } from "./sounds.js";

const ALERTS = importLate("./alerts.js");

/** A table's page, kept up to date by the messages of `presenters/updates.py`. */
class TablePage {
  #root;
  #state;
  #notices;
  #alerts;
  #feed;
  #game = null;
  #ending = new AbortController();

  constructor(root, carried = "") {
    const { signal } = this.#ending;
    const start = startOf(root);
    this.#root = root;
    this.#state = start.state;
    noteRegions(root);
    this.#notices = new Notices(root, carried);
    this.#alerts = onceLoaded(ALERTS, signal, ({ Alerts }) => new Alerts(root, signal));
    offerTheSetting(root);
    this.#feed = new Feed(root.dataset.id, signal, {
      onMessage: (message) => this.#receive(message),
      onPolled: (snapshot) => snapshot.state.revision >= this.#state.revision && this.#receive(snapshot),
      onOnline: (online) => this.#setOnline(online),
      onTimes: (times, roundTrip) => times.revision >= this.#state.revision && this.#game?.clocks.check(times, roundTrip),
      onGreeted: () => this.#game?.reconnected(),
    });
    this.#alerts.then((alerts) => alerts.show(start.state));
    if (root.querySelector(".play")) {
      const parts = { notices: this.#notices, feed: this.#feed, alerts: this.#alerts };
      this.#game = new Game(root, start, parts, signal);
    }
    listenForActions(root, {
      onRefused: (reason) => this.#notices.refuse(reason ?? root.dataset.unreachable),
      onDone: (table, action) => {
        if (action.startsWith("report")) this.#notices.inform(root.querySelector(".chat").dataset.reported);
        if (table !== root.dataset.id) this.#goTo(table);
        else if (!this.#feed.isOpen) this.#feed.poll();
      },
    });
  }

  #receive(message) {
    if ("answer" in message) return this.#game?.answered(message);
    if (message.error) return this.#notices.refuse(message.error);
    const before = this.#state;
    const state = (this.#state = { ...before, ...message.state });
    if (state.rematch && !before.rematch && state.layout === before.layout) {
      this.#goTo(state.rematch);
    } else if (state.layout !== before.layout) {
      this.#renew(before);
    } else {
      this.#game?.receive(message, state);
      fillRegions(this.#root, message.regions);
      dropStaleQuestions(this.#root);
      this.#alerts.then((alerts) => alerts.show(state));
      if (state.question && state.question !== before.question) sound("offer");
      if (state.ply < before.ply) scrollTo(0, 0); // On a phone, a takeback is asked for below the board.
      if (isAsked(state) && state.turn !== before.turn) {
        // The move just made has a sound of its own, which is enough for someone who is watching.
        if (!document.hasFocus()) this.#ring();
        announce(state.status);
      }
    }
  }

  /** The seats have changed too much for a patch, so the page draws itself afresh, in place. */
  async #renew(before) {
    this.#ending.abort();
    const page = await fetchPage(unlessSeen(this.#root.dataset.url));
    const root = page.getElementById("table");
    const { state } = startOf(root);
    // The page just fetched has set a cookie for its forms, unless the browser blocks them.
    const cause = root.dataset[document.cookie ? "signedOut" : "cookieless"];
    const unseated = before.seat && !state.seat ? cause : "";
    document.body.className = page.body.className;
    this.#root.replaceWith(root);
    scrollTo(0, 0);
    const renewed = new TablePage(root, this.#notices.refusal || unseated);
    announce(state.status);
    if (state.seat && state.turn !== undefined && before.turn === undefined) renewed.#ring();
  }

  #ring() {
    const { turn } = this.#state;
    this.#alerts.then((alerts) => turn === this.#state.turn && alerts.ring());
  }

  #setOnline(online) {
    const clocks = this.#game?.clocks;
    this.#notices.setOnline(online, clocks?.isCounting);
    clocks?.setOnline(online);
  }

  #goTo(table) {
    if (this.#ending.signal.aborted) return;
    this.#ending.abort();
    dispatchEvent(new CustomEvent("page:continues", { detail: new URL(table, location.href).pathname }));
    // Replacing, since this page has let go of its socket and must not be come back to.
    location.replace(unlessSeen(table));
  }
}

const startOf = (root) => JSON.parse(root.querySelector("#table-state").textContent);

new TablePage(document.getElementById("table"));

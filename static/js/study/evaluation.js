// A spectator's evaluation bar. It is a panel only while it is switched on and in view, and the site
// computes nothing for a table whose bar nobody follows.

import { prefer, preference } from "../board/preferences.js";
import { onNews } from "../live/panels.js";
import { socket } from "../live/socket.js";

/** @typedef {{ share?: number, words?: string, stale?: boolean }} Evaluation */

const FORBIDDEN = 403;

/** A table's page redraws its parts, so this starts and stops as it is put in and taken out. */
class EvaluationSwitch extends HTMLElement {
  #present = new AbortController();
  #bar = Object.assign(document.createElement("div"), {
    className: "evaluation",
    ariaHidden: "true",
  });

  constructor() {
    super();
    onNews(this.#bar, ({ bar, code }) =>
      code === FORBIDDEN ? this.remove() : this.#show(bar ?? {}),
    );
  }

  get #box() {
    return /** @type {HTMLInputElement} */ (this.querySelector("input"));
  }

  connectedCallback() {
    this.#present = new AbortController();
    const { signal } = this.#present;
    this.#box.checked = preference("evaluation", false);
    const onChange = () => {
      prefer("evaluation", this.#box.checked);
      this.#follow();
    };
    this.addEventListener("change", onChange, { signal });
    document.addEventListener("visibilitychange", () => this.#follow(), { signal });
    const onConnection = () => socket.isOpen || this.#bar.classList.add("is-stale");
    socket.on("connection", onConnection, signal);
    this.#follow();
  }

  disconnectedCallback() {
    this.#present.abort();
    this.#stop();
  }

  #follow() {
    this.#stop();
    if (!this.#box.checked || document.hidden) return;
    this.#show({});
    this.#bar.dataset.panel = `evaluation:${this.dataset.table}`;
    document.querySelector(".play__board")?.append(this.#bar);
  }

  #stop() {
    this.#bar.remove();
    this.#say("");
  }

  /** @param {Evaluation} evaluation */
  #show({ share = 0.5, words = this.dataset.thinking, stale = true }) {
    this.#bar.style.setProperty("--share", String(share));
    this.#bar.classList.toggle("is-stale", stale);
    this.#say(words ?? "");
  }

  /** @param {string} words */
  #say(words) {
    this.querySelector("span")?.replaceChildren(words);
  }
}

customElements.define("evaluation-switch", EvaluationSwitch);

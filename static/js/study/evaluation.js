// A spectator's evaluation bar. Its socket is open only while it is switched on and in view, and
// the site computes nothing for a table that has no such socket.

import { prefer, preference } from "../board/preferences.js";
import { Connection } from "../table/connection.js";

/** @typedef {{ share?: number, words?: string, stale?: boolean, code?: number }} News */

const FORBIDDEN = 403;

/** A table's page redraws its parts, so this starts and stops as it is put in and taken out. */
class EvaluationSwitch extends HTMLElement {
  #present = new AbortController();
  #following = new AbortController();
  #bar = Object.assign(document.createElement("div"), {
    className: "evaluation",
    ariaHidden: "true",
  });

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
    this.#follow();
  }

  disconnectedCallback() {
    this.#present.abort();
    this.#stop();
  }

  #follow() {
    this.#stop();
    if (!this.#box.checked || document.hidden) return;
    this.#following = new AbortController();
    this.#show({});
    document.querySelector(".play__board")?.append(this.#bar);
    new Connection(this.dataset.socket ?? "", this.#following.signal, {
      onMessage: (/** @type {News} */ news) =>
        news.code === FORBIDDEN ? this.remove() : this.#show(news),
      onOnline: (/** @type {boolean} */ isOnline) =>
        isOnline || this.#bar.classList.add("is-stale"),
    });
  }

  #stop() {
    this.#following.abort();
    this.#bar.remove();
    this.#say("");
  }

  /** @param {News} news */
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

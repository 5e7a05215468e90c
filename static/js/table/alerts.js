// compat-ignore-file api.Notification api.ServiceWorkerRegistration: offered only where they exist.

import { prefer, preference } from "../board/preferences.js";
import { isAsked } from "./mover.js";
import { sound } from "./sounds.js";

/** Ways of telling someone who is looking elsewhere what waits for them. */
export class Alerts {
  #state;
  #unread = 0;
  #icon = document.getElementById("favicon");
  #words;
  #tag;
  #notification = null;
  #pinned;

  constructor(root, signal) {
    this.#words = root.dataset.yourMove;
    this.#tag = root.dataset.id;
    this.#pinned = root.querySelector(".play") && new Pinned(root, signal);
    signal.addEventListener("abort", () => this.#close());
    const notify = root.querySelector('[data-setting="notify"]');
    if (notify && window.Notification && isSecureContext) offerNotifications(notify);
  }

  show(state) {
    this.#state = state;
    this.#pinned?.follow(state);
    const news = state.question || (isAsked(state) && this.#words);
    document.title = `${this.#unread ? `(${this.#unread}) ` : ""}${news ? `● ${news} · ` : ""}${state.title}`;
    const icon = this.#icon.dataset[news || this.#unread ? "alert" : "calm"];
    if (this.#icon.getAttribute("href") !== icon) this.#icon.setAttribute("href", icon);
    if (!isAsked(state)) this.#close();
  }

  showUnread(count) {
    this.#unread = count;
    this.show(this.#state);
  }

  ring() {
    sound("call");
    if (!wantsNotifications() || document.hasFocus()) return;
    // Without `renotify`, one that replaces the last comes in silence.
    const options = { body: this.#state.title, tag: this.#tag, renotify: true, icon: this.#icon.dataset.alert };
    try {
      this.#notification = new Notification(this.#words, options);
      this.#notification.onclick = () => focus();
    } catch {
      const shown = notifyThroughWorker(this.#words, options);
      this.#notification = { close: async () => (await shown)?.close() };
    }
  }

  #close() {
    this.#notification?.close();
    this.#notification = null;
  }
}

/** Repeats as a banner what may be off the screen: an answer in the chat, my move, the result. */
class Pinned {
  #root;
  /** @type {Record<string, any>} */
  #state = {};
  #isScrolledPast = false;
  /** The last entry of the log that is no longer news. */
  #told;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.#root = root;
    this.#told = JSON.parse(this.#part("#table-state").textContent ?? "").state.log;
    const watcher = new IntersectionObserver(
      (changes) => {
        const { boundingClientRect, rootBounds } = changes[changes.length - 1];
        this.#isScrolledPast = boundingClientRect.top < (rootBounds?.top ?? 0);
        this.#remind();
      },
      { rootMargin: `-${document.querySelector(".site-header")?.clientHeight}px 0px 1000%`, threshold: [0, 1] },
    );
    watcher.observe(this.#part(".play__prompt"));
    signal.addEventListener("abort", () => watcher.disconnect());
    root.addEventListener("table:lines", () => this.#tellAnswer());
    this.#tellAnswer();
    this.#part("[data-reminder]").addEventListener("click", () => {
      scrollTo(0, 0);
      this.#part('.board [tabindex="0"]')?.focus({ preventScroll: true });
    });
  }

  /** @param {Record<string, any>} state */
  follow(state) {
    const before = this.#state;
    const hasMovedOn = "turn" in before && (before.turn !== state.turn || before.over !== state.over);
    if (hasMovedOn || this.#root.querySelector('[data-region="offers"] .banner')) this.#put("note", "");
    this.#state = state;
    this.#remind();
  }

  #tellAnswer() {
    const answer = [...this.#root.querySelectorAll("[data-answer]")].at(-1);
    const entry = Number(answer?.getAttribute("data-entry"));
    if (!answer || entry <= this.#told) return;
    this.#told = entry;
    this.#put("note", answer.textContent ?? "");
  }

  #remind() {
    const result = Array.from(this.#root.querySelectorAll(".result > *"), (line) => line.textContent);
    const news = isAsked(this.#state) ? this.#state.status : result.join(" · ");
    this.#put("reminder", this.#isScrolledPast ? news : "");
  }

  /**
   * @param {string} kind The name of a banner's template, and of its place.
   * @param {string} text
   */
  #put(kind, text) {
    const place = this.#part(`[data-${kind}]`);
    if (text === (place.querySelector("p")?.textContent ?? "")) return;
    const { content } = /** @type {HTMLTemplateElement} */ (this.#part(`#${kind}`));
    place.replaceChildren(text && content.cloneNode(true));
    place.querySelector("p")?.append(text);
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(selector));
  }
}

const wantsNotifications = () => preference("notify", false) && window.Notification?.permission === "granted";

function offerNotifications(box) {
  box.parentElement.hidden = false;
  box.checked = wantsNotifications();
  box.addEventListener("change", async () => {
    if (box.checked) box.checked = (await Notification.requestPermission()) === "granted";
    prefer("notify", box.checked);
  });
}

/** Android shows a notification only on behalf of a service worker. */
async function notifyThroughWorker(title, options) {
  const registration = await navigator.serviceWorker.register("/sw.js");
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker.state !== "activated") await new Promise((resolve) => (worker.onstatechange = resolve));
  await registration.showNotification(title, { ...options, data: location.href });
  return (await registration.getNotifications({ tag: options.tag }))[0];
}

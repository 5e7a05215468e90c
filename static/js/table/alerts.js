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

  constructor(root, signal) {
    this.#words = root.dataset.yourMove;
    this.#tag = root.dataset.id;
    signal.addEventListener("abort", () => this.#close());
    const notify = root.querySelector('[data-setting="notify"]');
    if (notify && window.Notification && isSecureContext) offerNotifications(notify);
  }

  show(state) {
    this.#state = state;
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

import { preference, prefer } from "./preferences.js";
import { chime } from "./sounds.js";

/** Ways of saying "your move" to someone who is looking elsewhere. */
export class Alerts {
  #title = document.title;
  #icon = document.getElementById("favicon");
  #words;
  #tag;
  #notification = null;

  constructor(root, signal) {
    this.#words = root.dataset.yourMove;
    this.#tag = root.dataset.id;
    signal.addEventListener("abort", () => this.show(false));
    const sound = root.querySelector('[data-setting="sound"]');
    if (!sound) return;
    sound.checked = preference("sound", true);
    sound.addEventListener("change", () => {
      prefer("sound", sound.checked);
      chime("move");
    });
    if (window.Notification && isSecureContext) offerNotifications(root.querySelector('[data-setting="notify"]'));
  }

  show(isMyMove) {
    document.title = isMyMove ? `● ${this.#words} · ${this.#title}` : this.#title;
    const icon = this.#icon.dataset[isMyMove ? "alert" : "calm"];
    if (this.#icon.getAttribute("href") !== icon) this.#icon.setAttribute("href", icon);
    if (!isMyMove) this.#notification?.close();
  }

  ring() {
    chime("move");
    if (!wantsNotifications() || document.hasFocus()) return;
    const options = { body: this.#title, tag: this.#tag, icon: this.#icon.dataset.alert };
    try {
      this.#notification = new Notification(this.#words, options);
      this.#notification.onclick = () => focus();
    } catch {
      notifyThroughWorker(this.#words, options);
    }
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
  const registration = await navigator.serviceWorker.register(new URL("notifier.js", import.meta.url));
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker.state !== "activated") await new Promise((resolve) => (worker.onstatechange = resolve));
  await registration.showNotification(title, { ...options, data: location.href });
}

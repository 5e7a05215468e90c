// Shows the admin's announcements, and puts them away. A page loads this only once it has one.

import { announce } from "../board/announce.js";
import { post } from "../table/requests.js";
import "./time.js";

const RETRY_MS = 2000;

/** @type {Set<string>} By key. The panel sends each again whenever the page reconnects. */
const seen = new Set();
/** @type {Set<string>} */
const dismissed = new Set();
const otherTabs = new BroadcastChannel("icehouse.dismissed");

const styled = document.getElementById("announcement-styles") ? Promise.resolve() : loadStyles();

/** @returns {Promise<unknown>} */
function loadStyles() {
  const href = new URL("../../css/announcements.css", import.meta.url);
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      setTimeout(() => resolve(loadStyles()), RETRY_MS);
    };
  });
}

/** @param {string} key */
function putAway(key) {
  dismissed.add(key);
  document.querySelector(`site-announcement[data-key="${key}"]`)?.setAttribute("hidden", "");
}

class SiteAnnouncement extends HTMLElement {
  async connectedCallback() {
    const key = this.dataset.key ?? "";
    const isNews = this.hidden && !seen.has(key);
    seen.add(key);
    const button = /** @type {HTMLButtonElement} */ (this.querySelector("button"));
    button.onclick = (event) => {
      event.preventDefault();
      putAway(key);
      otherTabs.postMessage(key);
      post(button.formAction, { keys: [...dismissed].join(",") });
      document.getElementById("content")?.focus({ preventScroll: true });
    };
    await styled;
    if (dismissed.has(key)) return;
    this.hidden = false;
    if (isNews) announce(this.querySelector("p")?.textContent);
  }
}

otherTabs.onmessage = ({ data }) => putAway(data);

// A page that outlives a release is given this script again, at another address.
if (!customElements.get("site-announcement")) {
  customElements.define("site-announcement", SiteAnnouncement);
}

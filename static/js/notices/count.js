import { Connection } from "../table/connection.js";

/** @typedef {{ title: string, body: string, path: string }} Call */
/** @typedef {{ tables?: string[], words: string, call: Call?, code?: number }} News */

const SIGNED_OUT = 401;

/**
 * Keeps the header's count true, and tells the page by a `waiting` event whenever there is news.
 * @param {string} path
 */
export function followCount(path) {
  const ending = new AbortController();
  /** @param {News} news */
  const onMessage = (news) => {
    if (news.code === SIGNED_OUT) ending.abort();
    if (!news.tables) return;
    show(news.tables.length, news.words);
    showCall(news.call?.path === location.pathname ? null : news.call);
    document.dispatchEvent(new CustomEvent("waiting", { detail: news, bubbles: true }));
  };
  new Connection(path, ending.signal, { onMessage, onOnline() {} });
}

/**
 * @param {number} count
 * @param {string} words
 */
function show(count, words) {
  const badge = document.querySelector("[data-waiting]");
  if (!(badge instanceof HTMLElement)) return;
  badge.hidden = !count;
  badge.children[0].textContent = String(count);
  badge.children[1].textContent = words;
  // compat-ignore api.Navigator.setAppBadge: the header has the count too.
  navigator.setAppBadge?.(count).catch(() => {});
}

/** @param {Call?} call */
function showCall(call) {
  const place = document.querySelector("[data-call]");
  if (!place || place.querySelector("a")?.pathname === call?.path) return;
  place.replaceChildren();
  if (!call) return;
  const link = Object.assign(document.createElement("a"), { href: call.path, title: call.title });
  link.textContent = call.body;
  place.append(link);
}

import { Connection } from "../table/connection.js";

const NOT_FOUND = 404;

/**
 * Follows the page's socket. Someone who may no longer see the page is shown why.
 * @param {HTMLElement} root
 * @param {(news: any) => void} receive
 */
export function follow(root, receive) {
  const ending = new AbortController();
  /** @param {{ code?: number }} news */
  const onMessage = (news) => {
    if (!news.code) return receive(news);
    if (news.code !== NOT_FOUND) return;
    ending.abort();
    location.reload();
  };
  /** @param {boolean} isOnline */
  const onOnline = (isOnline) => root.toggleAttribute("data-offline", !isOnline);
  new Connection(root.dataset.socket ?? "", ending.signal, { onMessage, onOnline });
}

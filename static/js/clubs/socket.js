import { Connection } from "../table/connection.js";
import { currentToken } from "../table/requests.js";

const NOT_FOUND = 404;
/** A guest who signs in from another tab is shut out a moment before the new cookies arrive. */
const SIGNING_IN_MS = 3000;
const COOKIE_CHECK_MS = 300;

/**
 * Follows the page's socket. Someone who may no longer see the page is shown why. After a sign-in
 * in another tab the page is read again, since its forms and its call to a table were the guest's.
 * @param {HTMLElement} root
 * @param {(news: any) => void} receive
 */
export function follow(root, receive) {
  const [ending, token] = [new AbortController(), currentToken()];
  const checking = setInterval(() => currentToken() !== token && reload(), COOKIE_CHECK_MS);
  const reload = () => {
    clearInterval(checking);
    location.reload();
  };
  /** @param {{ code?: number }} news */
  const onMessage = (news) => {
    if (!news.code) return receive(news);
    if (news.code !== NOT_FOUND) return;
    ending.abort();
    setTimeout(reload, SIGNING_IN_MS);
  };
  /** @param {boolean} isOnline */
  const onOnline = (isOnline) => root.toggleAttribute("data-offline", !isOnline);
  new Connection(root.dataset.socket ?? "", ending.signal, { onMessage, onOnline });
}

// An embed's socket. `live/socket.js` watches the cookies, which an embed must not read.

const PING_MS = 15000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30000;

/**
 * Follows one panel for as long as the page is open. It is sent whole on every connection.
 * @param {string} panel
 * @param {(news: Record<string, any>) => void} onNews
 * @param {(isOnline: boolean) => void} onConnection
 */
export function follow(panel, onNews, onConnection, failures = 0) {
  const address = new URL(`/live/embed?language=${document.documentElement.lang}`, location.href);
  const socket = new WebSocket(address.href.replace("http", "ws"));
  let isAnswered = true;
  let failed = failures;

  const lose = () => {
    clearInterval(pinging);
    socket.onmessage = socket.onclose = null;
    socket.close();
    onConnection(false);
    // At random, so that a restarted server is not met by every reader at once.
    const pause = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failed) * (0.5 + Math.random());
    setTimeout(() => follow(panel, onNews, onConnection, failed + 1), pause);
  };
  const pinging = setInterval(() => {
    if (!isAnswered || socket.readyState !== WebSocket.OPEN) return lose();
    isAnswered = false;
    socket.send("ping");
  }, PING_MS);

  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    isAnswered = true;
    if (data === "pong") return;
    const { whole, panels } = JSON.parse(data);
    if (whole) socket.send(JSON.stringify({ follow: [panel] }));
    if (!panels) return;
    failed = 0;
    onConnection(true);
    onNews(panels[panel]);
  };
}

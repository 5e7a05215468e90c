// On an invited site: once the gate refuses a page's socket, a fresh page says why.

import { socket } from "../live/socket.js";

const SHUT_OUT = [401, 403];

socket.on("message", ({ code }) => {
  if (!socket.isOpen && SHUT_OUT.includes(code)) location.replace(location.pathname);
});

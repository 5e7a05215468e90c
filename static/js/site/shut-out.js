// On an invited site: once the gate refuses a page's socket, a fresh page says why.

import { socket } from "../live/socket.js";

const SHUT_OUT = [401, 403];
// Or a proxy that drops a socket's cookies would have the page load for ever.
let hasOpened = socket.isOpen;

socket.on("message", ({ code }) => {
  hasOpened ||= socket.isOpen;
  if (hasOpened && !socket.isOpen && SHUT_OUT.includes(code)) location.replace(location.pathname);
});

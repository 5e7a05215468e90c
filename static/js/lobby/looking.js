// Someone who looks for an opponent is passed over while they are away, so on coming back they ask
// whether another has begun to wait meanwhile.

import { socket } from "../live/socket.js";
import { post, unlessSeen } from "../table/requests.js";

async function lookAgain() {
  const url = document.getElementById("looking")?.dataset.url;
  const answer = url && (await post(url));
  if (answer?.url && answer.url !== location.pathname) location.replace(unlessSeen(answer.url));
}

socket.on("connection", ({ isOnline }) => isOnline && lookAgain());
if (socket.isOpen) lookAgain();

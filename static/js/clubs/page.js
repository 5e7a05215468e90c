// A club's page and an event's: the chat, the countdown, and the call to a table.

import { newId, post, unlessSeen } from "../table/requests.js";
import { follow } from "./news.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".club"));
let startsAt = 0;

/** One drawing serves every member, so what makes no sense for oneself is taken out here. */
function hideOwn() {
  for (const each of root.querySelectorAll(`[data-not-for="${root.dataset.me}"]`)) each.remove();
  for (const each of root.querySelectorAll(`[data-person="${root.dataset.me}"]`)) {
    each.classList.add("is-me");
  }
}

function countDown() {
  const seconds = Math.max(0, Math.ceil((startsAt - performance.now()) / 1000));
  root.querySelector("[data-countdown]")?.replaceChildren(String(seconds));
}

/** @param {SubmitEvent} event */
async function speak(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const field = /** @type {HTMLInputElement} */ (form.querySelector("[name=text]"));
  const key = /** @type {HTMLInputElement} */ (form.querySelector("[name=line_id]"));
  const text = field.value;
  const answer = (await post(location.pathname, new FormData(form))) ?? {
    error: form.dataset.unreachable,
  };
  form.querySelector("[role=alert]")?.replaceChildren(answer.error ?? "");
  if (answer.error) return;
  key.value = newId();
  if (field.value === text) field.value = "";
}

follow(root, ({ countdown, call, is_member }) => {
  // Only a member's page has the chat's form.
  const hasChat = Boolean(root.querySelector("[data-chat]"));
  if (is_member !== undefined && is_member !== hasChat) location.reload();
  if (countdown) startsAt = performance.now() + 1000 * countdown;
  countDown();
  hideOwn();
  if (call) location.assign(unlessSeen(call));
});
setInterval(countDown, 250);
hideOwn();
root.querySelector("#replaced + * #invite")?.setAttribute("open", "");
root.querySelector("[data-region=chat]")?.scrollTo(0, 1e6);
/** @type {HTMLFormElement?} */ (root.querySelector("[data-chat]"))?.addEventListener(
  "submit",
  speak,
);

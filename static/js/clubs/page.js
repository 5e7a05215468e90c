// A club's page and an event's: live regions, the chat, the countdown, and the call to a table.

import { follow } from "./socket.js";

const ANSWER_MS = 15000;

const root = /** @type {HTMLElement} */ (document.querySelector(".club"));
/** @type {Map<string, string>} */
const shown = new Map();
let startsAt = 0;

/**
 * What was open, focused or scrolled stays so.
 * @param {string} name
 * @param {string} html
 */
function redraw(name, html) {
  const region = root.querySelector(`[data-region="${name}"]`);
  if (!region || shown.get(name) === html) return;
  shown.set(name, html);
  const open = [...region.querySelectorAll("details[open]")].map((each) => each.id);
  const focused = region.contains(document.activeElement) ? keyOf(document.activeElement) : null;
  const across = region.querySelector(".scrolls")?.scrollLeft ?? 0;
  const wasAtEnd = region.scrollHeight - region.scrollTop - region.clientHeight < 30;
  region.innerHTML = html;
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  const controls = /** @type {NodeListOf<HTMLElement>} */ (
    region.querySelectorAll("a, button, summary, [tabindex]")
  );
  [...controls].find((each) => keyOf(each) === focused)?.focus({ preventScroll: true });
  region.querySelector(".scrolls")?.scrollTo(across, 0);
  if (wasAtEnd) region.scrollTop = region.scrollHeight;
  hideOwn();
}

/** @param {Element?} control */
function keyOf(control) {
  return control?.getAttribute("value") ?? control?.getAttribute("href") ?? control?.textContent;
}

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
  const [body, text] = [new FormData(form), field.value];
  const headers = { Accept: "application/json" };
  const signal = AbortSignal.timeout(ANSWER_MS);
  const answer = await fetch(location.pathname, { method: "POST", body, headers, signal })
    .then((response) => response.json())
    .catch(() => ({ error: form.dataset.unreachable }));
  form.querySelector("[role=alert]")?.replaceChildren(answer.error ?? "");
  if (answer.error) return;
  key.value = String(Math.random());
  if (field.value === text) field.value = "";
}

follow(root, ({ regions, countdown, calls }) => {
  for (const [name, html] of Object.entries(regions)) redraw(name, html);
  startsAt = performance.now() + 1000 * (countdown ?? 0);
  countDown();
  const table = calls?.[root.dataset.me ?? ""];
  if (table) location.assign(table);
});
setInterval(countDown, 250);
hideOwn();
root.querySelector("[data-region=chat]")?.scrollTo(0, 1e6);
/** @type {HTMLFormElement?} */ (root.querySelector("[data-chat]"))?.addEventListener(
  "submit",
  speak,
);

// The position editor without page loads. The server makes every change, and presses that come
// while it is answering go together in its next request.

import { Grid } from "../board/grid.js";
import { Keyboard } from "../board/keyboard.js";
import { fetchPage } from "../table/requests.js";

const SLOW_MS = 3000;
/** What an answer may change. The controls stay, so that no press or focus is lost. */
const FOLLOWING = ".square__pile, .board__caption, [data-follows], #verdict";

const form = /** @type {HTMLFormElement} */ (document.getElementById("editor-form"));
const position = /** @type {HTMLInputElement} */ (
  form.querySelector("[type=hidden][name=position]")
);
const text = /** @type {HTMLInputElement} */ (document.getElementById("text"));
const verdict = /** @type {HTMLElement} */ (document.getElementById("verdict"));
const brushes = [...form.querySelectorAll("input")].filter(({ name }) => name === "brush");

/** @type {{ brush: string, pick: string }[]} The presses that `position` does not hold yet. */
const presses = [];
let isAsking = false;
let isStale = false;

/** @param {Record<string, string>} more */
function address(more = {}) {
  const query = new URLSearchParams({ position: position.value, ...more });
  for (const { name, value } of form.querySelectorAll("select")) query.set(name, value);
  for (const { brush, pick } of presses) {
    query.append("brush", brush);
    query.append("pick", pick);
  }
  return `${form.action}?${query}`;
}

/** @param {Document} page */
function show(page) {
  /** @type {(selector: string, copy: (here: Element, fresh: Element) => void) => void} */
  const follow = (selector, copy) => {
    const fresh = page.querySelectorAll(`#editor-form :is(${selector})`);
    for (const [index, here] of form.querySelectorAll(selector).entries()) copy(here, fresh[index]);
  };
  follow(FOLLOWING, (here, { className, innerHTML }) => {
    here.className = className;
    if (here.innerHTML !== innerHTML) here.innerHTML = innerHTML;
  });
  follow(".handles", (here, fresh) =>
    here.toggleAttribute("data-locked", fresh.hasAttribute("data-locked")),
  );
  position.value = page.getElementById("text")?.getAttribute("value") ?? "";
  if (text !== document.activeElement) text.value = position.value;
}

/** A reload, a change of language and the way back all find the position as it was left. */
function remember() {
  const here = `${location.pathname}?position=${position.value}`;
  document.querySelector(".languages [name=next]")?.setAttribute("value", here);
  try {
    history.replaceState(null, "", here);
  } catch {
    // Safari refuses a hundred of these in quick succession, and a later one makes up for it.
  }
}

async function update() {
  isStale = true;
  if (isAsking) return;
  isAsking = true;
  while (isStale) {
    isStale = false;
    const sent = presses.length;
    const slow = setTimeout(() => {
      verdict.textContent = form.dataset.offline ?? "";
      verdict.classList.add("notice--warning");
    }, SLOW_MS);
    show(await fetchPage(address()));
    clearTimeout(slow);
    presses.splice(0, sent);
    remember();
  }
  isAsking = false;
}

/**
 * @param {HTMLInputElement | undefined} brush
 * @param {HTMLButtonElement} square
 */
function press(brush, square) {
  if (brush) presses.push({ brush: brush.value, pick: square.value });
  update();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement?} */ (event.submitter);
  if (button?.name === "go") location.assign(address({ go: button.value }));
  else if (button?.name === "pick")
    press(
      brushes.find(({ checked }) => checked),
      button,
    );
});

form.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && update());

form.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, altKey, ctrlKey, metaKey, repeat } = event;
  if (!(target instanceof HTMLButtonElement && target.dataset.square)) return;
  const letter = `${shiftKey ? "Shift+" : ""}${key.toUpperCase()}`;
  const shortcut = ["Delete", "Backspace"].includes(key) ? "Delete" : letter;
  const brush = brushes.find(({ dataset }) => dataset.shortcut === shortcut);
  if (!brush || altKey || ctrlKey || metaKey || repeat) return;
  event.preventDefault();
  brush.checked = true;
  press(brush, target);
});

new Keyboard(form, new Grid(form.querySelector(".board")), () => {}, undefined);

// No control changes under a finger. Where one was just pressed, or has just taken another's place,
// an unseen shield takes the presses for a moment. It imports nothing, so that it runs before the
// page is first drawn.

const MOMENT_MS = 450;
const STALLED_MS = 10000;
const FINGER_PX = 44;
const GIVE_PX = 3;
const CONTROLS = "button, a[href], summary, label";
const REPEATING = "[data-step], [data-repeats]";
const LAST_PRESS = "icehouse.press";

/** @typedef {{ left: number, top: number, width: number, height: number }} Box */
/** @typedef {{ meaning: string, box: Box, floats: boolean }} Place */

/**
 * @param {Box} box
 * @param {number} milliseconds
 */
function shield({ left, top, width, height }, milliseconds = MOMENT_MS) {
  // An open dialog lies over everything in the page, and may close before the moment is up.
  for (const layer of document.querySelectorAll("body, dialog[open]")) {
    const cover = Object.assign(document.createElement("div"), { className: "shield" });
    const sides = Object.entries({ left, top, width, height });
    for (const [side, pixels] of sides) cover.style.setProperty(side, `${pixels}px`);
    cover.onmousedown = (event) => event.preventDefault(); // The focus stays where it is.
    cover.onclick = (event) => event.stopPropagation();
    layer.append(cover);
    setTimeout(() => cover.remove(), milliseconds);
  }
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  const across = a.left < b.left + b.width && b.left < a.left + a.width;
  return across && a.top < b.top + b.height && b.top < a.top + a.height;
}

// A second press

/** @type {Box | null} */
let pressed = null;

/**
 * Where a pointer pressed a control. It is measured before anything has answered the press.
 * @param {MouseEvent} event
 * @returns {Box | null}
 */
function pressedBox({ target, detail, clientX: x, clientY: y }) {
  const control = detail && target instanceof Element && target.closest(CONTROLS);
  if (!control) return null;
  const box = control.getBoundingClientRect();
  // A card's link takes presses well outside its own box.
  if (overlap(box, { left: x, top: y, width: 1, height: 1 })) return box;
  return { left: x - FINGER_PX / 2, top: y - FINGER_PX / 2, width: FINGER_PX, height: FINGER_PX };
}

addEventListener("click", (event) => (pressed = pressedBox(event)), { capture: true });

addEventListener("click", ({ clientX, clientY }) => {
  // A stepper takes press after press, for as long as it is still there.
  if (!pressed || document.elementFromPoint(clientX, clientY)?.closest(REPEATING)) return;
  shield(pressed);
  try {
    sessionStorage.setItem(LAST_PRESS, JSON.stringify({ box: pressed, at: Date.now() }));
  } catch {
    // Where storage is forbidden, the shield does not reach the next page.
  }
});

/** The press that opened this page may have a second one behind it. */
function shieldLastPress() {
  try {
    const { box, at } = JSON.parse(sessionStorage.getItem(LAST_PRESS) ?? "{}");
    const age = Date.now() - at;
    if (age >= 0 && age < MOMENT_MS) shield(box, MOMENT_MS - age);
  } catch {
    // As above.
  }
}

shieldLastPress();

addEventListener("keydown", (event) => {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const isHeld = event.repeat && event.key === "Enter";
  if (isHeld && control && !control.closest(REPEATING)) event.preventDefault();
});

// A form that is on its way

/** @type {WeakMap<EventTarget, number>} */
let sentAt = new WeakMap();

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (form.getAttribute("method") !== "post") return;
  if (event.timeStamp - (sentAt.get(form) ?? -STALLED_MS) < STALLED_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) sentAt = new WeakMap();
});

// A control that an update puts in another's place

/** @type {Place[]} */
let places = [];
/** @type {Set<Place>} The places of controls that went a moment ago. */
const vacated = new Set();
let isOwnDoing = false;

/** @returns {Place[]} */
function survey() {
  return [...document.querySelectorAll(CONTROLS)]
    .filter((control) => !control.closest(`.board, .stash, ${REPEATING}`))
    .map((control) => {
      const terms = ["value", "href", "aria-label"].map((name) => control.getAttribute(name));
      const floats = Boolean(control.closest("[data-floats]"));
      const box = control.getBoundingClientRect();
      return { meaning: `${terms} ${control.textContent}`, box, floats };
    })
    .filter(({ box }) => box.width > 1);
}

/**
 * A button gives a little under a press, and is still the same one.
 * @param {Place} a
 * @param {Place} b
 */
const isSame = (a, b) =>
  a.meaning === b.meaning && Math.hypot(a.box.left - b.box.left, a.box.top - b.box.top) < GIVE_PX;

/** @type {(these: Place[], those: Place[]) => Place[]} */
const without = (these, those) => these.filter((a) => !those.some((b) => isSame(a, b)));

function shieldReplacements() {
  const before = places;
  places = survey();
  // What a person's own press brings up is expected, and they may be quick to go on.
  if (isOwnDoing) return;
  for (const place of without(before, places)) {
    vacated.add(place);
    setTimeout(() => vacated.delete(place), MOMENT_MS);
  }
  for (const { meaning, box, floats } of without(places, before)) {
    const covered = floats ? [...vacated, ...before] : [...vacated];
    if (covered.some((old) => old.meaning !== meaning && overlap(old.box, box))) shield(box);
  }
}

/** @param {MutationRecord} change */
function mayMoveControls({ target }) {
  const isInert =
    target instanceof Element && target.closest(".board, .stash, [role=timer], #announcer");
  return !isInert;
}

/** @param {MutationRecord} change */
function opensDialog({ target, attributeName }) {
  return attributeName === "open" && target instanceof HTMLDialogElement && target.open;
}

for (const type of ["click", "pointerup", "keydown"]) {
  const note = () => {
    isOwnDoing = true;
    setTimeout(() => (isOwnDoing = false));
  };
  addEventListener(type, note, { capture: true });
}

for (const type of ["scroll", "resize", "pageshow"]) {
  addEventListener(type, () => (places = survey()), { capture: true, passive: true });
}

new MutationObserver((changes) => {
  // A dialog that a press has opened lies over that press's shield.
  if (changes.some(opensDialog) && isOwnDoing && pressed) shield(pressed);
  if (changes.some(mayMoveControls)) shieldReplacements();
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden", "open"] });

// The box for a comment. It stays with its move until what is typed in it has been saved.

const form = () => /** @type {HTMLFormElement | null} */ (document.getElementById("comment"));
const box = (within = form()) => within?.querySelector("textarea");

export function isUnsaved() {
  return box()?.value !== box()?.defaultValue;
}

export function isBeingWritten() {
  return isUnsaved() || (document.activeElement === box() && document.hasFocus());
}

/** What to post, if anything, and what to call once that is done. */
export function unsaved() {
  const field = box();
  if (!(field && isUnsaved())) return null;
  const { value: text, defaultValue: was } = field;
  return {
    node: form()?.dataset.node ?? "",
    fields: { action: "comment", text, was },
    done: () => (field.defaultValue = text),
  };
}

/** @param {boolean} isLocked While the box is yet to follow the board to another move. */
export function lockComment(isLocked) {
  box()?.toggleAttribute("data-stale", isLocked && !isUnsaved());
}

addEventListener("beforeinput", (event) => {
  if (event.target === box() && box()?.hasAttribute("data-stale")) event.preventDefault();
});

/** @param {Document} page */
export function swapComment(page) {
  const [own, fresh] = [form(), /** @type {HTMLFormElement?} */ (page.getElementById("comment"))];
  const [field, given] = [box(own), box(fresh)];
  if (!(own && fresh && field && given) || isUnsaved()) return;
  if (own.dataset.node !== fresh.dataset.node) {
    const hadFocus = document.activeElement === field;
    own.replaceWith(fresh);
    if (hadFocus) given.focus({ preventScroll: true });
  } else if (field.value.trim() !== given.defaultValue) {
    field.value = field.defaultValue = given.defaultValue;
  }
}

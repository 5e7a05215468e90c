// A button that copies its `data-copy`, and then says its `data-done` for a moment, or that
// shares its `data-share`.

import { announce } from "../board/announce.js";

const COPIED_FOR_MS = 2000;

/** @param {HTMLElement} button */
export async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy ?? "");
  } catch {
    // The clipboard API needs https, which a site on a home network does not have.
    if (!copyBySelection(button)) return;
  }
  if (!button.dataset.done || "copied" in button.dataset) return;
  const label = [...button.childNodes];
  button.style.minWidth = `${button.offsetWidth}px`;
  button.dataset.copied = "";
  button.textContent = button.dataset.done;
  announce(button.dataset.done);
  setTimeout(() => {
    button.replaceChildren(...label);
    delete button.dataset.copied;
  }, COPIED_FOR_MS);
}

/** @param {HTMLElement} button */
export function share(button) {
  const { share: url, shareTitle: title } = button.dataset;
  // compat-ignore api.Navigator.share: its buttons show only where it exists.
  navigator.share({ url, title }).catch(() => {}); // Closing the sheet is no error.
}

/** @param {HTMLElement} button */
function copyBySelection(button) {
  const field = document.createElement("textarea");
  field.className = "visually-hidden";
  field.readOnly = true;
  field.value = button.dataset.copy ?? "";
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

// Small behaviours that any page can ask for with a data attribute.
// compat-ignore-file api.Navigator.share: its buttons show only where it exists.

import { announce } from "./board/announce.js";

const COPIED_FOR_MS = 2000;

async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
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

function copyBySelection(button) {
  const field = document.createElement("textarea");
  field.className = "visually-hidden";
  field.readOnly = true;
  field.value = button.dataset.copy;
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

function share(button) {
  const { share: url, shareTitle: title } = button.dataset;
  // Closing the sheet rejects the promise, and is no error.
  navigator.share({ url, title }).catch(() => {});
}

function showShareButtons() {
  for (const button of document.querySelectorAll("[data-share][hidden]")) button.hidden = false;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy], [data-share]");
  if (!button) return;
  event.preventDefault();
  if ("copy" in button.dataset) copy(button);
  else share(button);
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches("[data-select]")) return;
  target.select();
  // In WebKit, the end of the click that brought the focus would undo the selection.
  target.addEventListener("mouseup", (event) => event.preventDefault(), { once: true });
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.requestSubmit();
});

// A form that is gone back to is sent again on purpose, so it must not pass for a duplicate.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  for (const field of document.querySelectorAll("[name=form_id]")) {
    field.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});

if (navigator.share) {
  showShareButtons();
  // Live pages bring new buttons with their updates.
  new MutationObserver(showShareButtons).observe(document.body, { childList: true, subtree: true });
}

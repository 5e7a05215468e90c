// Small behaviours that any page can ask for with a data attribute.
// compat-ignore-file api.Navigator.share: its buttons show only where it exists.

import { importLate } from "./table/requests.js";

// No board waits for these.
const COPYING = importLate("../site/copying.js");
importLate("../site/typed.js");

// A panel can bring its own script.
addEventListener("panel:news", ({ detail }) => detail.script && importLate(detail.script));

function showShareButtons() {
  for (const button of document.querySelectorAll("[data-share][hidden]")) button.hidden = false;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy], [data-share]");
  if (!button) return;
  event.preventDefault();
  COPYING.then(({ copy, share }) => ("copy" in button.dataset ? copy : share)(button));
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

// A page that answers a form opens at what it has to say, wherever the form or its anchor was.
addEventListener("load", () => {
  const said = document.querySelector("main :is(.notice--error, .errorlist):not(:empty), .messages");
  const isAnswer = document.body.dataset.method === "POST";
  if (!scrollY || location.hash || isAnswer) said?.scrollIntoView({ block: "nearest" });
});

// Keeps the challenge's summary true to its form. The server puts the choices into words.

import { fetchJson } from "../table/requests.js";

const terms = /** @type {HTMLElement} */ (document.getElementById("terms"));
const form = /** @type {HTMLFormElement} */ (terms.closest("form"));
const PRIVATE = ["csrfmiddlewaretoken", "form_id", "name"];
let asked = 0;

async function summarise() {
  const [url, number] = [new URL(form.action), ++asked];
  for (const [name, value] of new FormData(form)) {
    if (!PRIVATE.includes(name)) url.searchParams.append(name, `${value}`);
  }
  const answer = await fetchJson(url);
  if (number === asked) terms.textContent = answer?.terms?.join(" · ") ?? "";
}

form.addEventListener("change", summarise);
// A browser puts its own memory of a form back without saying so.
addEventListener("pageshow", summarise);

import { newId, post, submitted } from "./requests.js";

const SECOND_PRESS_MS = 400;

/**
 * Posts the buttons around the board without leaving the page, and asks first where one says so.
 * @param {HTMLElement} root
 * @param {{ onDone: (table: string, action: string) => void, onRefused: (reason?: string) => void }} handlers
 */
export function listenForActions(root, { onDone, onRefused }) {
  /** @type {Map<string, number>} Until when the same thing, asked again, is the same press. */
  const repeats = new Map();

  root.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const fields = submitted(form, event.submitter);
    if (!fields.has("action") && !fields.has("ask")) return;
    event.preventDefault();
    for (const question of root.querySelectorAll("dialog")) {
      if (question.dataset.question === fields.get("ask")) question.showModal();
      else question.close();
    }

    const wish = `${fields.get("action")} ${fields.get("text")}`;
    if (!fields.has("action") || event.timeStamp < (repeats.get(wish) ?? 0)) return;
    repeats.set(wish, Number.POSITIVE_INFINITY);
    const answer = await post(root.dataset.url, fields);
    repeats.set(wish, event.timeStamp + SECOND_PRESS_MS);
    if (!answer?.table) return onRefused(answer?.error);
    if (fields.has("text")) clearSentLine(form, `${fields.get("text")}`);
    // The same phrase may be said again.
    if (form.id === "say") form.querySelector("[name=form_id]")?.remove();
    onDone(answer.table, `${fields.get("action")}`);
  });
}

/**
 * The next line of chat may be under way already, and needs an id of its own.
 * @param {HTMLFormElement} form
 * @param {string} sent
 */
function clearSentLine({ elements }, sent) {
  const field = /** @type {HTMLInputElement} */ (elements.namedItem("text"));
  if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
  /** @type {HTMLInputElement} */ (elements.namedItem("id")).value = newId();
}

/**
 * A question goes when the button that asked it does, as when the game ends meanwhile.
 * @param {HTMLElement} root
 */
export function dropStaleQuestions(root) {
  for (const question of root.querySelectorAll("dialog")) {
    const asker = root.querySelector(`[name="ask"][value="${question.dataset.question}"]`);
    if (!asker) question.close();
  }
}

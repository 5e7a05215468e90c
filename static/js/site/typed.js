// What someone has typed or chosen in a form outlives the page: a redraw, a reload, a change of
// language, a refusal. It stays in this tab, for this visitor alone, and is never a password.
// A field that must not come back has `data-fleeting`.

import { currentToken } from "../table/requests.js";

const STORE = "icehouse.typed";
const KEPT_MS = 60 * 60 * 1000;
const NEVER = ["password", "hidden", "file", "submit", "button"];

/**
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
 * @typedef {object} Entry
 * @property {string | boolean} value
 * @property {number} at
 * @property {boolean} isText Text waits for its page. A choice reaches only the next one.
 * @property {boolean} hadFocus
 * @property {boolean} isSent
 */

const { visitor = "", method } = document.body.dataset;
const token = currentToken();
/** @type {Map<string, Field>} The latest field of each key, even once it has left the page. */
const fields = new Map();
/** @type {Set<Field>} Those that the server filled in with what it had just refused. */
const refused = new Set();
/** @type {Record<string, Entry>} By path and key. */
const entries = {};
let path = location.pathname;
/** @type {EventTarget?} */
let sentForm = null;
/** @type {EventTarget?} Taking a field out of the page leaves this as it was. */
let focused = document.activeElement;

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "radio" | "checkbox" }}
 */
const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
const isText = (/** @type {Field} */ field) => ["text", "email", "textarea"].includes(field.type);
const read = (/** @type {Field} */ field) => (isTicked(field) ? field.checked : field.value);

/** @param {Field} field */
function isKept(field) {
  const isSecret = NEVER.includes(field.type) || field.autocomplete.includes("password");
  const isPosted = field.form?.getAttribute("method") === "post";
  return isPosted && !isSecret && !field.matches("[readonly], [data-fleeting], [data-submit]");
}

/** @param {Field} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) {
    const given = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(0, given);
  }
  return read(field) !== (isTicked(field) ? field.defaultChecked : field.defaultValue);
}

/**
 * @param {Field} field
 * @returns {Entry | undefined}
 */
function entryOf(field) {
  if (!isChanged(field) && !refused.has(field)) return;
  const [hadFocus, isSent] = [field === focused, field.form === sentForm];
  return { value: read(field), at: Date.now(), isText: isText(field), hadFocus, isSent };
}

/**
 * @param {Field} field
 * @param {Entry} entry
 */
function restore(field, { value, isText, hadFocus }) {
  if (isChanged(field) || read(field) === value) return;
  if (field instanceof HTMLSelectElement) {
    if (![...field.options].some((option) => option.value === value)) return;
  }
  Object.assign(field, isTicked(field) ? { checked: value } : { value });
  field.closest("details")?.setAttribute("open", "");
  field.dispatchEvent(new Event("change", { bubbles: true }));
  if (isText && hadFocus && document.activeElement === document.body) {
    field.focus({ preventScroll: true });
  }
}

function survey() {
  const found = document.querySelectorAll(":is(input, textarea, select)[name]");
  for (const field of /** @type {NodeListOf<Field>} */ (found)) {
    const key = `${field.id || field.name} ${isTicked(field) ? field.value : ""}`;
    const before = fields.get(key);
    if (before?.isConnected || !isKept(field)) continue;
    fields.set(key, field);
    const entry = before ? entryOf(before) : entries[`${path} ${key}`];
    if (entry && token === currentToken()) restore(field, entry);
  }
}

function load() {
  const { by, kept = {} } = JSON.parse(sessionStorage.getItem(STORE) ?? "{}");
  // A stranger who becomes a guest keeps the token. Signing in changes it.
  if (by?.token !== token || ![visitor, ""].includes(by?.visitor)) return;
  // A form that is accepted leads on to a new page. After any other, what it held is still wanted.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isAccepted = method === "GET" && visit?.type !== "back_forward";
  for (const [key, entry] of Object.entries(/** @type {Record<string, Entry>} */ (kept))) {
    const isWanted = entry.isText || method !== "GET" || key.startsWith(`${path} `);
    if (isWanted && Date.now() - entry.at < KEPT_MS && !(entry.isSent && isAccepted)) {
      entries[key] = { ...entry, isSent: false };
    }
  }
}

function save() {
  const kept = { ...entries };
  for (const [key, field] of fields) {
    delete kept[`${location.pathname} ${key}`];
    const entry = entryOf(field);
    if (entry) kept[`${path} ${key}`] = entry;
  }
  sessionStorage.setItem(STORE, JSON.stringify({ by: { visitor, token }, kept }));
}

/** @param {() => void} step */
function ifStorageIsAllowed(step) {
  try {
    step();
  } catch {
    // Then text outlives only a redraw.
  }
}

ifStorageIsAllowed(load);
survey();
if (method === "POST") for (const field of fields.values()) refused.add(field);
ifStorageIsAllowed(save);

new MutationObserver(survey).observe(document.body, { childList: true, subtree: true });
addEventListener("focusin", ({ target }) => (focused = target));
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) sentForm = event.target;
});
addEventListener("pageshow", () => (sentForm = null));
addEventListener("pagehide", () => ifStorageIsAllowed(save));
// A phone may discard a hidden tab with no other warning.
document.addEventListener("visibilitychange", () => document.hidden && ifStorageIsAllowed(save));
// A page that goes on at another address says which, as a table does for its rematch.
addEventListener("page:continues", (event) => (path = /** @type {CustomEvent} */ (event).detail));

const RETRY_MS = 1500;
const PATIENCE_MS = 8000;

// `randomUUID` needs https, which a site on a home network does not have.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The answer as JSON, or null if none came in time. */
export async function fetchJson(url, options = {}, patience = PATIENCE_MS) {
  const headers = { Accept: "application/json" };
  try {
    const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(patience) });
    return await response.json();
  } catch {
    return null;
  }
}

/**
 * What a form sends when this button submits it. The oldest browsers ignore the second argument
 * of `new FormData`, which would do the same.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function submitted(form, button) {
  const fields = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  return fields;
}

/** Signing in from another tab changes the cookie, and leaves the page's own token stale. */
export const currentToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

export function post(url, fields = {}, patience = PATIENCE_MS) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", currentToken() ?? document.querySelector("[name=csrfmiddlewaretoken]").value);
  return fetchJson(url, { method: "POST", body }, patience);
}

/**
 * A table that a hidden tab fetches must leave its player's notices standing.
 * @param {string} url
 */
export const unlessSeen = (url) => (document.hidden ? `${url}?looking=false` : url);

/** This page as a document, however many tries it takes. If it is gone, the site says why. */
export async function fetchPage(url) {
  for (;;) {
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(2 * PATIENCE_MS) });
      if (response.ok) return new DOMParser().parseFromString(await response.text(), "text/html");
      if ([403, 404].includes(response.status)) return new Promise(() => location.reload());
    } catch {
      // Offline: try again.
    }
    await pause(RETRY_MS * (1 + Math.random()));
  }
}

/**
 * A module of this folder that play can begin without, however many tries it takes. A browser
 * remembers an address that failed, so each try has its own, and the module may import only what
 * the page has already. Ask as the page loads: a later release would not have the address.
 * @param {string} path
 */
export async function importLate(path) {
  for (let tries = 0; ; tries++) {
    const coming = import(tries ? `${path}?try=${tries}` : path).catch(() => null);
    const module = await Promise.race([coming, pause(2 * PATIENCE_MS)]);
    if (module) return module;
    await pause(RETRY_MS * (1 + Math.random()));
  }
}

/** Makes something of a late module, unless the page has been drawn afresh meanwhile. */
export const onceLoaded = (loading, signal, make) =>
  loading.then((module) => (signal.aborted ? new Promise(() => {}) : make(module)));

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

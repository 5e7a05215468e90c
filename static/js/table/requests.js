import { currentToken } from "../site/forms.js";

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

export function post(url, fields = {}, patience = PATIENCE_MS) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", currentToken() ?? document.querySelector("[name=csrfmiddlewaretoken]").value);
  return fetchJson(url, { method: "POST", body }, patience);
}

/** A page as a document, however many tries it takes. */
export async function fetchPage(url) {
  for (;;) {
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(2 * PATIENCE_MS) });
      if (response.ok) return new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      // Offline: try again.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
  }
}

const RETRY_MS = 1500;

/** The answer as JSON, or null if none came. */
export async function fetchJson(url, options = {}) {
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "application/json" } });
    return await response.json();
  } catch {
    return null;
  }
}

export function post(url, fields = {}) {
  const body = new URLSearchParams(fields);
  // Signing in from another tab changes the cookie, and leaves the page's own token stale.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  body.set("csrfmiddlewaretoken", token ?? document.querySelector("[name=csrfmiddlewaretoken]").value);
  return fetchJson(url, { method: "POST", body });
}

/** A page as a document, however many tries it takes. */
export async function fetchPage(url) {
  for (;;) {
    try {
      const response = await fetch(url);
      if (response.ok) return new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      // Offline: try again.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
  }
}

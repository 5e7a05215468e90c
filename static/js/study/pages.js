// Fetches a page as a link or a form would, and puts its changed parts in place of this one's.

const PATIENCE_MS = 20000;

/** The page at `url`, and whether it is the one asked for. With a `body` the request is a POST. */
export async function fetchPage(url, body, headers = {}) {
  const sending = body && { method: "POST", body: new URLSearchParams(body) };
  const response = await fetch(url, { ...sending, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { ok: response.ok, page, location: response.headers.get("Location") };
}

/** Replaces each part marked `data-swap` that has changed, keeping its scroll position and the focus. */
export function swapIn(page) {
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-swap]")) {
    const given = page.getElementById(part.id);
    if (!given || given.isEqualNode(part)) continue;
    const fresh = document.importNode(given, true);
    const { scrollTop } = part;
    part.replaceWith(fresh);
    fresh.scrollTop = scrollTop;
  }
  document.title = page.title;
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/** Changing the language loads a page afresh, which must be the one in view. */
export function returnAfterLanguage(url) {
  const field = document.querySelector('.languages [name="next"]');
  if (field) field.value = url;
}

/** Whether a click means "go there", and not "open it elsewhere". */
export const isPlain = (click) => !(click.ctrlKey || click.metaKey || click.shiftKey || click.altKey);

/** Shows a message that floats over the page, or with none clears it. */
export function report(message = "") {
  document.getElementById("trouble").textContent = message;
}

/** Says why a page was refused, or with no page that none came. */
export function reportRefusal(page) {
  report(page?.querySelector('main [role="alert"]')?.textContent || document.getElementById("trouble").dataset.offline);
}

// Fetches a page as a link or a form would, and puts its changed parts in place of this one's.

/** The page at `url`, and whether it is the one asked for. With a `body` the request is a POST. */
export async function fetchPage(url, body) {
  const response = await fetch(url, body && { method: "POST", body: new URLSearchParams(body) });
  return { ok: response.ok, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

/** Replaces each part marked `data-swap`, keeping its scroll position and the focus. */
export function swapIn(page) {
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-swap]")) {
    const fresh = document.importNode(page.getElementById(part.id), true);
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

export function reportOffline() {
  report(document.getElementById("trouble").dataset.offline);
}

// Picks entries without a reload, and follows a live game. Both fetch this same page afresh.

import { onNews } from "../js/live/panels.js";
import { socket } from "../js/live/socket.js";

const RETRY_MS = 2000;

const part = (id) => document.getElementById(id);
const shownRevision = () => Number(part("summary").dataset.revision);

let loading = false;
let stale = false;
let picked = false;

/** Bring the page up to date. Calls made while a fetch is under way share the next one. */
async function refresh() {
  stale = true;
  if (loading) return;
  loading = true;
  try {
    while (stale) {
      stale = false;
      const response = await fetch(location.href);
      if (response.status >= 500) throw new Error(response.statusText);
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
      // Signed out, or no longer allowed: let the server say so.
      if (!fresh.getElementById("timeline")) return location.reload();
      show(fresh);
    }
    part("offline").hidden = true;
  } catch {
    part("offline").hidden = false;
    setTimeout(refresh, RETRY_MS);
  } finally {
    loading = false;
  }
}

function show(fresh) {
  const { scrollTop, scrollHeight, clientHeight } = part("timeline");
  const wasAtEnd = scrollTop + clientHeight >= scrollHeight - 8;
  const focused = document.activeElement.id;
  for (const old of document.querySelectorAll("[data-part]")) {
    old.replaceWith(fresh.getElementById(old.id));
  }
  part("timeline").scrollTop = scrollTop;
  part(focused)?.focus({ preventScroll: true });
  const following = !new URLSearchParams(location.search).has("entry");
  if (picked || (following && wasAtEnd)) revealCurrent();
  picked &&= stale;
}

/** Scroll the timeline, and not the page, as little as shows the current entry. */
function revealCurrent() {
  const timeline = part("timeline");
  const { offsetTop, offsetHeight } = timeline.querySelector("[aria-current]").parentElement;
  const least = offsetTop + offsetHeight - timeline.clientHeight;
  timeline.scrollTop = Math.min(Math.max(timeline.scrollTop, least), offsetTop);
}

function pick(event) {
  const link = event.target.closest("a[data-pick]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.pathname + link.search);
  picked = true;
  refresh();
}

document.addEventListener("click", pick);
revealCurrent();
onNews(document, ({ revision, code, done }) => {
  if (revision > shownRevision() || code === 403 || done) refresh();
});
socket.on("connection", ({ isOnline }) => (part("offline").hidden = isOnline));

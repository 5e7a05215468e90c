// When a live event's game ends before a player's eyes, their page goes back to the event.

const PAUSE_MS = 6000;

const wayBack = () => /** @type {HTMLAnchorElement?} */ (document.querySelector("a[data-return]"));

if (!wayBack()) {
  const watcher = new MutationObserver(() => {
    const link = wayBack();
    if (!link) return;
    watcher.disconnect();
    const chat = /** @type {HTMLInputElement?} */ (document.querySelector("#chat-text"));
    const timer = setTimeout(() => chat?.value || location.replace(link.href), PAUSE_MS);
    // Someone who is busy with the finished game stays, and is called by the header instead.
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => clearTimeout(timer), { once: true });
    }
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}

// What replay and analysis share: the keys that press the stepper, and the move list's scrolling.

const STEPS = {
  ArrowLeft: "previous",
  ",": "previous",
  ArrowRight: "next",
  ".": "next",
  Home: "first",
  End: "last",
  f: "turn",
  F: "turn",
};

export function stepByKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest("input, textarea, select")) return;
    const link = document.querySelector(`[data-step="${STEPS[event.key]}"]`);
    if (!link) return;
    event.preventDefault();
    link.click();
  });
}

/** Scrolls the move list, and never the page, so that the current move is in view. */
export function revealCurrentTurn() {
  const list = document.getElementById("turns");
  const row = list?.querySelector("[aria-current]");
  if (!list) return;
  const top = row?.offsetTop ?? 0;
  const bottom = top + (row?.offsetHeight ?? 0);
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
}

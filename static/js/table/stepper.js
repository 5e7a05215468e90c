import { shortcut } from "../board/keyboard.js";

/** The buttons and keys that step through the moves, and turn the board. */
export function listenForSteps(play, board, screen, signal) {
  const steps = {
    first: () => screen.goTo(0),
    previous: () => screen.goTo(screen.ply - 1),
    next: () => screen.goTo(screen.ply + 1),
    last: () => screen.goTo(screen.lastPly),
    turn: () => (board.facing = (board.facing + 90) % 360),
  };

  function click(event) {
    // A spectator's own board starts from the one that they see.
    const trial = event.target.closest("[data-try]");
    if (trial) trial.search = new URLSearchParams({ at: screen.ply, facing: board.facing });
    const control = event.target.closest("[data-step], a[data-ply]");
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { step, ply } = control.dataset;
    if (step) steps[step]();
    else screen.goTo(Number(ply));
  }

  function press(event) {
    const step = steps[shortcut(event)];
    if (!step) return;
    event.preventDefault();
    step();
  }

  play.addEventListener("click", click);
  document.addEventListener("keydown", press, { signal });
}

// How things move. Each function starts its animations and returns them.

const EASE = "cubic-bezier(.3, 0, .2, 1)";
const HOP_MS = 300;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function animate(element, keyframes, duration, easing = EASE) {
  if (!element || prefersStillness()) return [];
  return [element.animate(keyframes, { duration, easing })];
}

const swing = (degrees) => ({ transform: [`rotate(${degrees}deg)`, "rotate(0deg)"] });

/** A tile, already drawn as it ends up, swings there through `angle`. Its piles stay upright. */
export function turn(tile, angle) {
  const shortest = ((((angle + 90) % 360) + 360) % 360) - 90;
  if (!shortest) return [];
  const duration = 320 + Math.abs(shortest) * 1.3;
  const lift = { scale: [1, 0.86, 0.86, 1], zIndex: [2, 2] };
  const faces = [...tile.querySelectorAll(".square__face")];
  return [
    ...animate(tile, { ...swing(-shortest), ...lift }, duration),
    ...faces.flatMap((face) => animate(face, swing(shortest), duration)),
  ];
}

/** A tile that is let go of, `slant` degrees from where it is drawn, drops into place. */
export function settle(tile, slant) {
  const faces = [...tile.querySelectorAll(".square__face")];
  return [
    ...animate(tile, { ...swing(slant), scale: [0.9, 1], zIndex: [2, 2] }, 160),
    ...faces.flatMap((face) => animate(face, swing(-slant), 160)),
  ];
}

/** The `piece` on the first of some squares goes along them. It leaves any others there behind. */
export function travel(squares, piece) {
  const pile = squares[0].querySelector(".pile");
  if (!pile || squares.length < 2) return [];
  const boxes = squares.map((square) => square.getBoundingClientRect());
  const traveller = pile.querySelector(`[data-piece="${piece}"]`) ?? pile;
  const unit = traveller === pile ? 1 : 100 / boxes[0].width;
  const spots = boxes.map(({ x, y }) => [(x - boxes[0].x) * unit, (y - boxes[0].y) * unit]);
  const side = boxes[0].width * unit;
  const keyframes = [{ translate: "0 0" }];
  spots.slice(1).forEach(([x, y], hop) => {
    const [fromX, fromY] = spots[hop];
    const arc = Math.hypot(x - fromX, y - fromY) > side * 1.7 ? side * 0.55 : 0;
    keyframes.push({ translate: `${(x + fromX) / 2}px ${(y + fromY) / 2 - arc}px` });
    keyframes.push({ translate: `${x}px ${y}px` });
  });
  const duration = HOP_MS * (squares.length - 1) + 60;
  return [
    ...animate(traveller, keyframes, duration, "ease-in-out"),
    ...animate(pile.closest(".square__face"), { zIndex: [2, 2] }, duration),
  ];
}

function topOf(square) {
  const pyramids = square.querySelectorAll('.pile [href^="#pyramid"]');
  return pyramids[pyramids.length - 1] ?? square.querySelector(".pile");
}

/** The top of a square's pile is lifted away. */
export function lift(square) {
  const keyframes = { translate: ["0 0", "0 -10px", "0 -45px"], opacity: [1, 1, 0] };
  return animate(topOf(square), keyframes, 380, "ease-in");
}

export function land(square) {
  const keyframes = { translate: ["0 -30px", "0 0"], opacity: [0.3, 1] };
  return animate(topOf(square), keyframes, 240);
}

export function appear(square) {
  const keyframes = { scale: [1.5, 1], opacity: [0, 1] };
  return animate(square.querySelector(".square__tokens"), keyframes, 280);
}

/** Draws the eye to what can be picked, after a press on something that cannot. */
export function nudge(elements) {
  const keyframes = { translate: ["0 0", "0 -5px", "0 0"] };
  return elements.flatMap((element) => animate(element, keyframes, 320));
}

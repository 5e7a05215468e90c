// The shapes that the board's modules share, for the type checker.

/**
 * @typedef {object} Sketch
 * @property {[string, number]} [turn]
 * @property {[string, string][]} piles
 * @property {[string, string][]} marks
 * @property {string[][]} paths
 * @property {(string | null)[]} travellers The piece that goes along each path.
 * @property {[string, string][]} tokens
 */

/**
 * @typedef {object} Choice
 * @property {string} name The value of the button that picks it.
 * @property {"square" | "stock" | "tile" | "turn" | "button"} spot
 * @property {string} key
 * @property {string} label
 * @property {Sketch} sketch
 * @property {Menu} [next]
 */

/** @typedef {{ prompt: string, choices: Choice[] }} Menu */

/**
 * A choice that can be picked in place of the draft's choices from `depth` on. `via` is one that
 * the same press picks on the way.
 *
 * @typedef {{ choice: Choice, depth: number, next: boolean, via?: Choice }} Offer
 */

/** @typedef {{ kind: string, line: string, sketch: Sketch, seats: number[] }} TurnEvent */

/** @typedef {Record<string, string>} Fragments */

/** @typedef {{ events: TurnEvent[], from: Fragments, to: Fragments }} Story */

/**
 * What the board lends to the modules that take its input.
 *
 * @typedef {object} Parts
 * @property {HTMLElement} root
 * @property {import("./builder.js").Builder} builder
 * @property {import("./grid.js").Grid} grid
 * @property {import("./keyboard.js").Keyboard} keyboard
 * @property {import("./narrator.js").Narrator} narrator
 * @property {import("./prompt.js").Prompt} prompt
 * @property {import("./stashes.js").Stashes} stashes
 * @property {(name: string | null) => void} hover Previews a choice without picking it.
 */

export {};

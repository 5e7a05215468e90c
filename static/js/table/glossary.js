/**
 * @typedef {[first: number, count: number, then?: number]} Run
 * @typedef {[prompt: number, ...runs: Run[]]} Step
 */

/** Spells out what `icehouse/board/glossary.py` abridged, into what a board reads. */
export class Glossary {
  /** @type {Record<string, string>} */
  #art = {};
  /** @type {Record<number, any>} */
  #texts = {};

  /**
   * Every message of a table must pass here, in order, since later ones refer to it.
   * @param {any} message
   */
  expand({ art, texts, board = {}, lines, events, state, ...rest }) {
    Object.assign(this.#art, art);
    Object.assign(this.#texts, texts);
    /** @param {string} html */
    const drawn = (html) => html.replace(/<@([\w-]+)>/g, (_, name) => this.#art[name]);
    return {
      ...rest,
      board: Object.fromEntries(Object.entries(board).map(([key, html]) => [key, drawn(html)])),
      lines: lines && { ...lines, moves: drawn(lines.moves) },
      events: events && { art: this.#art, events },
      state: state.menu ? { ...state, menu: this.#menu(state.menu) } : state,
    };
  }

  /**
   * To the letter as `encode_menu` writes it, since a board knows the same menu by its text.
   * @param {Step[]} steps
   */
  #menu(steps) {
    const menus = steps.map(([prompt, ...runs]) => ({
      prompt: this.#texts[prompt],
      choices: runs.flatMap(([first, count, ...then]) =>
        Array.from({ length: count }, (_, at) => [...this.#texts[first + at], ...then]),
      ),
    }));
    const names = menus.flatMap(({ choices }) => choices.flatMap(drawingsOf)).filter(Boolean);
    return JSON.stringify({
      art: Object.fromEntries(names.map((name) => [name, this.#art[name]])),
      menus: menus.map(({ prompt, choices }) => [prompt, choices]),
    });
  }
}

/** @param {any[]} choice */
function drawingsOf([, , , , { piles = [], tokens = [] }, icon]) {
  return [...[...piles, ...tokens].map(([, name]) => name), icon];
}

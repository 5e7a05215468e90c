/**
 * @typedef {[first: number, count: number, then?: number]} Run
 * @typedef {[prompt: number, ...runs: Run[]]} Step
 */

/** Spells out what `icehouse/board/glossary.py` abridged, into what a board reads. */
export class Glossary {
  /** @type {Record<string, string>} */
  #art = {};
  /** @type {Record<number, string>} */
  #texts = {};

  /**
   * Every message of a table must pass here, in order, since later ones refer to it.
   * @param {any} message
   */
  expand({ art, texts, board = {}, events, state, ...rest }) {
    Object.assign(this.#art, art);
    Object.assign(this.#texts, texts);
    for (const [key, part] of Object.entries(board)) {
      if (Array.isArray(part)) board[key] = part.map((name) => this.#art[name]).join("");
    }
    return {
      ...rest,
      board,
      events: events && { art: this.#art, events: JSON.parse(events) },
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
        Array.from({ length: count }, (_, at) => [...JSON.parse(this.#texts[first + at]), ...then]),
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

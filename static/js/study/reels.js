import { fetchJson } from "../table/requests.js";

/**
 * A position as `presenters/frames.py` gives it.
 * @typedef {object} Frame
 * @property {string} node
 * @property {Record<string, string>} fragments
 * @property {object} events
 * @property {string} status
 * @property {string[]} story
 * @property {number[]} awaited
 */

/** Positions by node, fetched in runs before they are wanted. A node's never changes. */
export class Reels {
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  #isFetching = false;

  /** @param {string} node */
  frame(node) {
    return this.#frames.get(node);
  }

  /**
   * @param {string[]} nodes Those that may be wanted soon.
   * @param {URL} url Of a page near them.
   */
  async prepare(nodes, url) {
    if (this.#isFetching || nodes.every((node) => this.#frames.has(node))) return;
    this.#isFetching = true;
    url.searchParams.set("as", "reel");
    /** @type {{ frames?: Frame[] } | null} */
    const answer = await fetchJson(url);
    this.#isFetching = false;
    let fragments = {};
    for (const frame of answer?.frames ?? []) {
      fragments = { ...fragments, ...frame.fragments };
      this.#frames.set(frame.node, { ...frame, fragments });
    }
  }
}

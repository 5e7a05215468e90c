/** A game's positions, fetched in runs as they are wanted. */
export class Reels {
  #url;
  #length;
  #fetched = new Map();

  /** `url` is that of the first reel, and each holds `length` frames. */
  constructor(url, length) {
    this.#url = url;
    this.#length = length;
  }

  /** The frame after `ply` turns, if the game still has one. Rejects when the site is away. */
  async frame(ply) {
    const number = Math.floor(ply / this.#length);
    if (!this.#fetched.has(number)) this.#fetched.set(number, this.#fetch(number));
    try {
      return (await this.#fetched.get(number))[ply % this.#length];
    } catch (error) {
      this.#fetched.delete(number);
      throw error;
    }
  }

  async #fetch(number) {
    const response = await fetch(new URL(number, new URL(this.#url, location.href)));
    const { frames } = await response.json();
    let fragments = {};
    return frames.map((frame) => ({ ...frame, fragments: (fragments = { ...fragments, ...frame.changed }) }));
  }
}

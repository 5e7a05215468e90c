import { timeText } from "../table/clocks.js";

/** @typedef {{ left: number[], running: number[] }} Clock */
/** @typedef {{ table: string, tile: string, clock: Clock | null }} Tile */
/** @typedef {{ tables?: string[], tiles?: [age: number, tile: Tile][] }} News */

const TICK_MS = 250;

/** Keeps a list of tiles as a wall's socket says, and counts their clocks down. */
export class Wall {
  #list;
  /** @type {Map<string, { clock: Clock, heardAt: number }>} */
  #clocks = new Map();

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {News} news */
  receive({ tables, tiles = [] }) {
    if (tables) this.#arrange(tables);
    for (const [age, tile] of tiles) this.#draw(tile, performance.now() - age);
  }

  /**
   * @param {Tile} news
   * @param {number} heardAt
   */
  #draw({ table, tile, clock }, heardAt) {
    const link = this.#tile(table)?.firstElementChild;
    if (link) link.innerHTML = tile;
    if (clock) this.#clocks.set(table, { clock, heardAt });
    this.#tick([table]);
  }

  /** @param {string} table */
  #tile(table) {
    return this.#list.querySelector(`.wall > [data-table="${table}"]`);
  }

  /**
   * A tile that stays is not moved, so that it keeps the focus and its place under a finger.
   * @param {string[]} tables
   */
  #arrange(tables) {
    for (const item of [...this.#list.children]) {
      const table = item.getAttribute("data-table") ?? "";
      if (tables.includes(table)) continue;
      item.remove();
      this.#clocks.delete(table);
    }
    for (const table of tables.filter((each) => !this.#tile(each))) {
      const item = document.createElement("li");
      item.dataset.table = table;
      item.append(Object.assign(document.createElement("a"), { href: `/t/${table}` }));
      this.#list.append(item);
    }
  }

  /** @param {Iterable<string>} tables */
  #tick(tables = this.#clocks.keys()) {
    for (const table of tables) {
      const { clock, heardAt = 0 } = this.#clocks.get(table) ?? {};
      for (const face of this.#tile(table)?.querySelectorAll("[data-clock]") ?? []) {
        const seat = Number(face.getAttribute("data-clock"));
        const spent = clock?.running.includes(seat) ? performance.now() - heardAt : 0;
        const text = timeText((clock?.left[seat - 1] ?? 0) - spent, this.#list.dataset.days);
        if (face.textContent !== text) face.textContent = text;
      }
    }
  }
}

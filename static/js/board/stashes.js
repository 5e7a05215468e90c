import { setHtml, showOffer } from "./dom.js";

/** The stashes on the page. They are looked up each time, as a page may move its bars. */
export class Stashes {
  /** Of several stocks that mean the same, the place in its stash of the one that was pressed. */
  #held = -1;

  constructor(root) {
    this.root = root;
  }

  /** Notes which stock was pressed. Returns whether a twin of it is the one in hand. */
  hold(stock) {
    const stocks = [...stock.parentElement.children];
    this.#held = stocks.indexOf(stock);
    return stocks.some((other) => other !== stock && other.value === stock.value && other.hasAttribute("aria-pressed"));
  }

  draw(fragments, seat, draft) {
    for (const stash of this.root.querySelectorAll("[data-stash]")) {
      setHtml(stash, fragments[`stash:${stash.dataset.stash}`] ?? "");
      const stocks = [...stash.querySelectorAll(".stock")];
      const mine = Number(stash.dataset.stash) === seat;
      const picked = stocks.filter((stock) => mine && draft.names.includes(stock.value));
      const held = picked.includes(stocks[this.#held]) ? stocks[this.#held] : picked[0];
      for (const stock of stocks) {
        const offer = mine ? draft.offers.get(stock.value) : undefined;
        stock.disabled = !offer;
        showOffer(stock, offer, stock === held);
      }
    }
  }
}

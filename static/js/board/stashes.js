import { setHtml, showOffer } from "./dom.js";

/** The stashes on the page. They are looked up each time, as a page may move its bars. */
export class Stashes {
  /** Of several stocks that mean the same, the one that was pressed. */
  held = null;

  constructor(root) {
    this.root = root;
  }

  draw(fragments, seat, draft) {
    for (const stash of this.root.querySelectorAll("[data-stash]")) {
      setHtml(stash, fragments[`stash:${stash.dataset.stash}`] ?? "");
      const stocks = [...stash.querySelectorAll(".stock")];
      const mine = Number(stash.dataset.stash) === seat;
      const picked = stocks.filter((stock) => mine && draft.names.includes(stock.value));
      for (const stock of stocks) {
        const offer = mine ? draft.offers.get(stock.value) : undefined;
        stock.disabled = !offer;
        showOffer(stock, offer, stock === (picked.includes(this.held) ? this.held : picked[0]));
      }
    }
  }
}

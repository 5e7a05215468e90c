import { parse } from "../live/regions.js";
import { fetchPage, unlessSeen } from "./requests.js";

/** The move list and the chat. Each line carries its number in the log, and so appears once. */
export class Lists {
  #root;
  #lists;
  #have;
  #want;
  #fetching = false;

  constructor(root, { log, edition }) {
    this.#root = root;
    this.#lists = [...root.querySelectorAll("[data-lines]")];
    this.#have = this.#want = { log, edition };
  }

  follow({ lines }, { log, edition }) {
    this.#want = { log, edition };
    if (lines && lines.after <= this.#have.log && edition === this.#have.edition) {
      for (const list of this.#lists) {
        const items = [...parse(lines[list.dataset.lines] ?? "").content.children];
        const fresh = items.filter((item) => Number(item.dataset.entry) > this.#have.log);
        list.append(...fresh);
        signalChange(list);
      }
      this.#have = { log: Math.max(log, this.#have.log), edition };
    }
    this.#catchUp();
  }

  /** After a gap, or when old lines have changed, the lists are taken from a fresh page. */
  async #catchUp() {
    const isBehind = this.#want.log > this.#have.log || this.#want.edition !== this.#have.edition;
    if (!isBehind || this.#fetching) return;
    this.#fetching = true;
    const wanted = this.#want;
    const page = await fetchPage(unlessSeen(this.#root.dataset.url));
    const { log, edition } = JSON.parse(page.getElementById("table-state").textContent).state;
    for (const list of this.#lists) {
      const fresh = page.querySelector(`[data-lines="${list.dataset.lines}"]`);
      if (fresh) reconcile(list, [...fresh.children]);
      signalChange(list);
    }
    this.#have = { log, edition };
    this.#fetching = false;
    if (this.#want !== wanted) this.#catchUp();
  }
}

function signalChange(list) {
  list.dispatchEvent(new Event("table:lines", { bubbles: true }));
}

/** Leaves unchanged lines in place, so that a screen reader does not read them again. */
function reconcile(list, items) {
  const key = (item) => `${item.dataset.entry} ${item.textContent}`;
  const wanted = new Set(items.map(key));
  for (const old of [...list.children]) if (!wanted.has(key(old))) old.remove();
  items.forEach((item, index) => {
    const there = list.children[index] ?? null;
    if (!there || key(there) !== key(item)) list.insertBefore(item, there);
  });
}

// The lists of tables on a page, and the two ways to bring them up to date.

const PATIENCE_MS = 10_000;

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

async function ask(headers = {}) {
  const response = await fetch(location.href, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

export class Lists {
  #root;

  constructor(root) {
    this.#root = root;
  }

  get isEmpty() {
    return !this.#root.querySelector("[data-table]");
  }

  get lineup() {
    return this.#root.dataset.lineup;
  }

  get hasFocus() {
    return this.#root !== document.activeElement && this.#root.contains(document.activeElement);
  }

  focus() {
    this.#root.focus({ preventScroll: true });
  }

  get isCounting() {
    return Boolean(this.#root.querySelector("time-left, [data-clock]"));
  }

  /** Redraws changed cards where they stand. Returns whether tables have come, gone or moved. */
  async follow() {
    const cards = [...this.#root.querySelectorAll("[data-revision]")];
    // An outage is given back with no new revision, so a card that counts down is never up to date.
    const revision = (card) => (card.querySelector("time-left") ? "stale" : card.dataset.revision);
    const shown = cards.map((card) => `${card.dataset.table}.${revision(card)}`);
    const changes = await (await ask({ "Icehouse-Shown": shown.join(",") || "none" })).json();
    this.redraw(changes.cards);
    return changes.lineup !== this.lineup;
  }

  /** Whether every card is at the revision given for its table. */
  agreesWith(revisions) {
    const cards = [...this.#root.querySelectorAll("[data-revision]")];
    return cards.every(({ dataset }) => dataset.revision === `${revisions[dataset.table]}`);
  }

  redraw(cards) {
    for (const html of cards) this.#redraw(parse(html).querySelector("[data-table]"));
  }

  /** Lays the lists out afresh, which moves things. */
  async rebuild() {
    const fresh = parse(await (await ask()).text()).getElementById(this.#root.id);
    this.#root.dataset.lineup = fresh.dataset.lineup;
    this.#root.replaceChildren(...fresh.childNodes);
  }

  #redraw(fresh) {
    const card = this.#root.querySelector(`[data-revision][data-table="${fresh.dataset.table}"]`);
    if (!card) return;
    card.className = fresh.className;
    card.dataset.revision = fresh.dataset.revision;
    card.querySelector(".card__link").href = fresh.querySelector(".card__link").getAttribute("href");
    const focused = card.querySelector(":focus")?.getAttribute("href");
    const parts = fresh.querySelectorAll("[data-part]");
    card.querySelectorAll("[data-part]").forEach((part, index) => {
      part.replaceChildren(...parts[index].childNodes);
    });
    if (focused) card.querySelector(`[href="${focused}"]`)?.focus({ preventScroll: true });
  }
}

const SHOWN_FOR_MS = 7000;

/** The banners that float over the page, so that nothing moves when they come. */
export class Notices {
  #offline;
  #refusal;
  #timer;

  constructor(root, carried) {
    this.#offline = root.querySelector("[data-offline]");
    this.#refusal = root.querySelector("[data-refusal]");
    this.refuse(carried || this.refusal);
    this.#refusal.addEventListener("click", () => this.refuse(""));
    root.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.parentElement.remove());
  }

  get refusal() {
    return this.#refusal.textContent;
  }

  setOnline(online) {
    this.#offline.hidden = online;
  }

  refuse(reason) {
    this.#show(reason, true);
  }

  inform(text) {
    this.#show(text, false);
  }

  #show(text, isError) {
    clearTimeout(this.#timer);
    this.#refusal.classList.toggle("notice--error", isError);
    this.#refusal.textContent = text;
    if (text) this.#timer = setTimeout(() => this.refuse(""), SHOWN_FOR_MS);
  }
}

const SHOWN_FOR_MS = 7000;

/** The banners. They have a place kept for them, so that nothing moves when they come. */
export class Notices {
  #offline;
  #refusal;
  #timer;

  constructor(root, carried) {
    this.#offline = root.querySelector("[data-offline]");
    this.#refusal = root.querySelector("[data-refusal]");
    this.refuse(carried || this.refusal);
    this.#refusal.addEventListener("click", () => this.refuse(""));
    root.addEventListener("click", (event) => {
      const dismissed = event.target.closest("[data-dismiss]")?.parentElement;
      if (!dismissed) return;
      event.preventDefault();
      dismissed.remove();
      root.querySelector('.board [tabindex="0"]')?.focus({ preventScroll: true });
    });
  }

  get refusal() {
    return this.#refusal.textContent;
  }

  setOnline(online, isTimed) {
    const { outage, offline, timed } = this.#offline.dataset;
    const text = online ? "" : `${navigator.onLine ? outage : offline}${isTimed ? ` ${timed}` : ""}`;
    if (this.#offline.textContent !== text) this.#offline.textContent = text;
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
    if (text) this.#clearOnceSeen();
  }

  #clearOnceSeen() {
    const wasHidden = document.hidden;
    this.#timer = setTimeout(() => (wasHidden ? this.#clearOnceSeen() : this.refuse("")), SHOWN_FOR_MS);
  }
}

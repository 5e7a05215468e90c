// Counts a card's time down, so that the page need not ask for it again.

/** @type {[unit: string, seconds: number, atLeast: number][]} */
const UNITS = [
  ["day", 86400, 2],
  ["hour", 3600, 2],
  ["minute", 60, 1],
];

/** @param {number} left In seconds. It is rounded down, so nobody is promised more than is there. */
function inWords(left) {
  const [unit, seconds] = UNITS.find(([, size, atLeast]) => left >= size * atLeast) ?? [
    "second",
    1,
  ];
  const format = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit });
  return format.format(Math.floor(left / seconds));
}

class TimeLeft extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    const end = Date.now() + Number(this.dataset.seconds) * 1000;
    const show = () => {
      const words = inWords(Math.max(0, end - Date.now()) / 1000);
      if (words !== this.textContent) this.textContent = words;
    };
    show();
    this.#timer = setInterval(show, 1000);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }
}

customElements.define("time-left", TimeLeft);

// The server dates a game in UTC, and says so. Only the browser knows the reader's own day.

const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });

/** Wraps a `<time>`. As an element of its own, it also wakes in cards that arrive later. */
class LocalDay extends HTMLElement {
  connectedCallback() {
    const time = this.querySelector("time");
    if (time) time.textContent = format.format(new Date(time.dateTime));
  }
}

customElements.define("local-day", LocalDay);

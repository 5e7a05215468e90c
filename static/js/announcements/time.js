// The server gives a time in UTC, and says so. Only the browser knows the reader's own zone.

/** Wraps a `<time>`. With `data-also="zone"`, it says which zone that is. */
class LocalTime extends HTMLElement {
  connectedCallback() {
    const time = this.querySelector("time");
    if (!time) return;
    time.textContent = new Date(time.dateTime).toLocaleString(locale(), {
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
      timeZoneName: this.dataset.also === "zone" ? "short" : undefined,
    });
  }
}

/** The page's language, as the reader's own country writes it if their browser says. */
function locale() {
  const { lang } = document.documentElement;
  return navigator.languages.find((each) => each.startsWith(`${lang}-`)) ?? lang;
}

// A page that outlives a release is given this script again, at another address.
if (!customElements.get("local-time")) customElements.define("local-time", LocalTime);

// Writes to the page only when something differs, which spares focus and running animations.

const written = new WeakMap();

/** The HTML is always the server's own drawing, never a user's text. */
export function setHtml(element, html) {
  if (written.get(element) === html) return;
  written.set(element, html);
  element.innerHTML = html;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A string sets the attribute, `true` sets it empty, and anything else removes it. */
export function setAttribute(element, name, value) {
  const text = value === true ? "" : value;
  if (typeof text !== "string") element.removeAttribute(name);
  else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

/** Shows on a button whether, and how, it can be picked. */
export function showOffer(button, offer, picked) {
  setAttribute(button, "data-offer", offer && (offer.next && !offer.via ? "next" : "instead"));
  setAttribute(button, "title", offer?.via ? `${offer.via.label}: ${offer.choice.label}` : offer?.choice.label);
  setAttribute(button, "aria-pressed", picked && "true");
}

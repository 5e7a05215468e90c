// A board's move list. Its markup (`presenters/outline.py`) is all that the page knows of the tree.

const ROW = "li:not(.turns__line)";

/** @param {Element} row */
const nodeOf = (row) => /** @type {HTMLButtonElement} */ (row.firstElementChild).value;

export class MoveList {
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #current = "";

  /** @param {HTMLFormElement} element */
  constructor(element) {
    this.element = element;
    this.#index();
  }

  /** Whether it holds only a part of the main line. */
  get isPaged() {
    return "paged" in this.element.dataset;
  }

  /** @param {string} node */
  row(node) {
    return this.#rows.get(node);
  }

  /** @param {HTMLFormElement} fresh Its twin on a newer page. */
  replaceBy(fresh) {
    this.element.toggleAttribute("data-paged", "paged" in fresh.dataset);
    this.#redraw(() => this.element.replaceChildren(...fresh.childNodes));
  }

  /** @param {string} html */
  fill(html) {
    const list = /** @type {HTMLElement} */ (this.element.querySelector("ol"));
    this.#redraw(() => (list.innerHTML = html));
  }

  /** @param {string} node */
  before(node) {
    const row = this.row(node);
    const earlier = row && beside(row, "previousElementSibling");
    return earlier ? nodeOf(earlier) : row?.closest(".turns__line")?.getAttribute("data-after");
  }

  /**
   * From the start to the end of the line in which a node lies.
   * @param {string} node
   */
  line(node) {
    const line = [];
    for (let at = this.before(node); at; at = this.before(at)) line.push(at);
    line.reverse();
    for (let row = this.row(node); row; row = beside(row, "nextElementSibling")) {
      line.push(nodeOf(row));
    }
    return line;
  }

  /**
   * The node that is listed just above or below another, whichever line it is in.
   * @param {string} node
   * @param {number} way
   */
  neighbour(node, way) {
    const listed = [...this.#rows].filter(([, row]) => row.offsetParent).map(([key]) => key);
    return listed[listed.indexOf(node) + way];
  }

  /** @param {string} node */
  comment(node) {
    return this.row(node)?.querySelector("p:last-of-type > bdi")?.textContent ?? "";
  }

  /** @param {number | string} ply Of the game's own moves. */
  atPly(ply) {
    const row = this.element.querySelector(`[data-ply="${ply}"]`);
    return row ? nodeOf(row) : undefined;
  }

  /**
   * Changes with whatever the tools beside the board depend on.
   * @param {string} node
   */
  outlook(node) {
    const row = this.row(node);
    const variations = this.element.querySelectorAll(`[data-after="${node}"]`).length;
    const place = row?.closest(".turns__line")?.previousElementSibling?.className;
    return `${row?.textContent} ${row?.dataset.shapes} ${variations} ${place} ${this.line(node)}`;
  }

  /** @param {string} node */
  mark(node) {
    const hadFocus = this.element.contains(document.activeElement);
    for (const button of this.element.querySelectorAll("[aria-current]")) {
      button.removeAttribute("aria-current");
      button.setAttribute("tabindex", "-1");
    }
    this.#current = node;
    const button = /** @type {HTMLElement | undefined} */ (this.row(node)?.firstElementChild);
    button?.setAttribute("aria-current", "step");
    button?.removeAttribute("tabindex");
    if (hadFocus) button?.focus({ preventScroll: true });
  }

  /** Scrolls the list, and never the page. A phone may show only the top of it. */
  reveal() {
    const [list, row] = [this.element, this.row(this.#current)];
    if (!row) return;
    const [box, at] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
    const bottom = Math.max(box.top + at.height, Math.min(box.bottom, innerHeight));
    list.scrollTop += Math.min(at.top - box.top, Math.max(0, at.bottom - bottom));
  }

  /** @param {() => void} change */
  #redraw(change) {
    const { scrollTop } = this.element;
    const hadFocus = this.element.contains(document.activeElement);
    change();
    this.#index();
    this.mark(this.#current);
    this.element.scrollTop = scrollTop;
    if (hadFocus) this.row(this.#current)?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** The list is one tab stop. */
  #index() {
    const rows = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(ROW)]);
    for (const row of rows) row.firstElementChild?.setAttribute("tabindex", "-1");
    this.#rows = new Map(rows.map((row) => [nodeOf(row), row]));
  }
}

/**
 * The next or the previous row of the same line.
 * @param {Element} row
 * @param {"nextElementSibling" | "previousElementSibling"} way
 */
function beside(row, way) {
  let found = row[way];
  while (found && !found.matches(ROW)) found = found[way];
  return /** @type {HTMLElement | undefined} */ (found ?? undefined);
}

// Arrows and circles: the twin of icehouse/board/shapes.py, and the ways to draw them.

import { announce } from "../board/announce.js";
import { Grid } from "../board/grid.js";

/** @import { Viewer } from "./viewer.js" */

const RIGHT_BUTTON = 2;

export class Shapes {
  #viewer;
  #grid;
  #toggle = document.getElementById("draw");
  /** Where the shape in hand begins, and where it would end. @type {string[]} */
  #begun = [];
  /** The square on which a pointer went down. */
  #pressed = "";

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#grid = new Grid(viewer.root.querySelector(".board"));
    viewer.addEventListener("moved", () => this.#draw());
    viewer.addEventListener("stepped", () => (this.#begun = []));
    if (viewer.mayEdit) this.#listen();
  }

  get #isOn() {
    return this.#toggle?.ariaPressed === "true";
  }

  /** While it is on, the board's squares take shapes instead of moves. */
  switch(isOn = !this.#isOn) {
    if (!this.#toggle) return;
    this.#toggle.ariaPressed = String(isOn);
    this.#viewer.root.toggleAttribute("data-drawing", isOn);
    this.#viewer.board.lookingBack = isOn;
    if (isOn) this.#grid.element.scrollIntoView({ block: "nearest" });
    this.#begun = [];
    this.#draw();
  }

  #listen() {
    const board = /** @type {HTMLElement} */ (this.#grid.element);
    this.#toggle?.addEventListener("click", ({ detail }) => {
      this.switch();
      const cursor = /** @type {HTMLElement} */ (board.querySelector('[tabindex="0"]'));
      if (this.#isOn && !detail) cursor.focus();
    });
    // The board marks each square that takes no move, and any of them takes a shape.
    new MutationObserver(() => {
      if (!this.#isOn) return;
      for (const square of this.#grid.squares.values()) square.removeAttribute("aria-disabled");
    }).observe(board, { subtree: true, attributeFilter: ["aria-disabled", "data-offer"] });
    board.addEventListener("contextmenu", (event) => event.preventDefault());
    board.addEventListener("pointerdown", (event) => {
      if (!(this.#isOn || event.button === RIGHT_BUTTON)) return;
      event.stopPropagation();
      this.#pressed = this.#squareUnder(event);
    });
    addEventListener("pointermove", (event) => {
      const square = this.#pressed && this.#squareUnder(event);
      if (square && square !== this.#pressed) this.#hold(this.#pressed, square);
    });
    addEventListener("pointerup", (event) => {
      const [start, end] = [this.#pressed, this.#pressed && this.#squareUnder(event)];
      this.#pressed = "";
      if (!start) return;
      if (!end) this.#hold();
      else if (start !== end || event.button === RIGHT_BUTTON) this.#finish(start, end);
      else this.#pick(end);
    });
    board.addEventListener("click", (event) => {
      if (!this.#isOn) return;
      event.preventDefault();
      event.stopPropagation();
      const square = /** @type {Element} */ (event.target).getAttribute("data-square");
      if (square && !event.detail) this.#pick(square);
    });
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.switch(this.#isOn && this.#begun.length > 0);
    });
  }

  /** @param {PointerEvent} event */
  #squareUnder({ clientX, clientY }) {
    return this.#grid.squareAt(clientX, clientY)?.dataset.square ?? "";
  }

  /** @param {string} square */
  #pick(square) {
    if (this.#begun.length) return this.#finish(this.#begun[0], square);
    announce(`${square} →`);
    this.#hold(square, square);
  }

  /** @param {string[]} squares */
  #hold(...squares) {
    this.#begun = squares;
    this.#draw();
  }

  /**
   * Drawing a shape again erases it.
   * @param {string} start
   * @param {string} end
   */
  async #finish(start, end) {
    const row = this.#viewer.list.row(this.#viewer.node);
    const before = row?.dataset.shapes ?? "";
    const all = before.split(" ").filter(Boolean);
    const others = all.filter((shape) => !shape.endsWith(`:${start}:${end}`));
    const isNew = others.length === all.length;
    row?.setAttribute("data-shapes", (isNew ? [...all, `G:${start}:${end}`] : others).join(" "));
    this.#hold();
    announce(start === end ? `○ ${start}` : `${start} → ${end}`);
    if (await this.#viewer.press({ action: `${isNew ? "draw" : "erase"}:${start}:${end}` })) return;
    row?.setAttribute("data-shapes", before);
    this.#draw();
  }

  #draw() {
    const written = this.#viewer.list.row(this.#viewer.node)?.dataset.shapes ?? "";
    const shapes = written.split(" ").filter(Boolean);
    if (this.#begun.length) shapes.push(["begun", ...this.#begun].join(":"));
    const drawn = shapes.map((shape) => {
      const [colour, ...squares] = shape.split(":");
      const [start, end] = squares.map((square) => this.#grid.places.get(square));
      return `<g class="shape shape--${colour}">${outline(start, end)}</g>`;
    });
    this.#grid.element.querySelector(".board__shapes").innerHTML = drawn.join("");
  }
}

/**
 * @param {number[]} start
 * @param {number[]} end
 */
function outline([x, y], [toX, toY]) {
  const length = Math.hypot(toX - x, toY - y);
  if (!length) return `<circle cx="${x}" cy="${y}" r=".43"/>`;
  const [neck, tip] = [length - 0.45, length - 0.1];
  const turned = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
  return `<path transform="${turned}" d="M.2-.07H${neck}V-.22L${tip} 0L${neck} .22V.07H.2z"/>`;
}

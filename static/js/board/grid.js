import { setAttribute, setHtml, setText, showOffer } from "./dom.js";
import { picksToLift } from "./drags.js";

// A path stops this far short of its last square's centre, so that its arrowhead shows.
const SHORT_OF_CENTRE = 0.55;

/** The board's squares, tiles and handles on the page. */
export class Grid {
  squares = new Map();
  places = new Map();
  tiles = new Map();
  /** The tile that is being dragged round. */
  held = null;
  #zones;

  constructor(element) {
    this.element = element;
    const tiles = element.querySelectorAll(".tile");
    const across = Math.sqrt(tiles.length);
    tiles.forEach((tile, number) => {
      const buttons = [...tile.children];
      const side = Math.sqrt(buttons.length);
      this.tiles.set(tile.dataset.tile, buttons.map((button) => button.dataset.square));
      buttons.forEach((button, index) => {
        const x = (number % across) * side + (index % side);
        const y = Math.floor(number / across) * side + Math.floor(index / side);
        this.squares.set(button.dataset.square, button);
        this.places.set(button.dataset.square, [x, y]);
      });
    });
  }

  get facing() {
    return Number(this.element.dataset.facing);
  }

  set facing(angle) {
    this.element.dataset.facing = ((angle % 360) + 360) % 360;
  }

  tile(key) {
    return this.element.querySelector(`[data-tile="${key}"]`);
  }

  /** The square that lies a number of steps to the right and down, as seen on the screen. */
  beside(square, [right, down]) {
    for (let turned = 0; turned < this.facing; turned += 90) [right, down] = [down, -right];
    const [x, y] = this.places.get(square);
    return [...this.places].find(([, at]) => at[0] === x + right && at[1] === y + down)?.[0];
  }

  /** The square under a point of the screen, whatever lies over it. */
  squareAt(x, y) {
    const there = document.elementsFromPoint(x, y);
    return [...this.squares.values()].find((square) => there.includes(square));
  }

  /** Shows a tile in the hand, `slant` degrees past where it is drawn. `null` lets go. */
  hold(tile, slant = 0) {
    this.held = tile;
    for (const key of this.tiles.keys()) {
      setAttribute(this.tile(key), "data-held", key === tile);
      this.tile(key).style.setProperty("--slant", `${key === tile ? slant : 0}deg`);
    }
  }

  /** A seat that leaves takes its home and goal with it. */
  drawZones({ zones, "zone-names": json }) {
    if (zones === this.#zones) return;
    this.#zones = zones;
    const shapes = this.element.querySelector(".board__zones");
    if (!shapes) return;
    shapes.innerHTML = zones;
    const names = JSON.parse(json);
    for (const [square, button] of this.squares) setText(button.firstChild, `${square}${names[square] ?? ""}: `);
  }

  /** Stresses one seat's home and goal. */
  stress(seat) {
    for (const zone of this.element.querySelectorAll(".zone")) {
      zone.classList.toggle("is-mine", zone.classList.contains(`seat-${seat}`));
    }
  }

  draw(picture) {
    setText(this.element.querySelector(".board__caption"), picture.caption);
    for (const [square, button] of this.squares) {
      const here = (tokens) => tokens.filter(([at]) => at === square).map(([, token]) => token);
      const traces = here(picture.traces).map((token) => `<span class="trace" aria-hidden="true">${token}</span>`);
      setHtml(button.querySelector(".square__pile"), picture.piles.get(square));
      setHtml(button.querySelector(".square__tokens"), [...here(picture.tokens), ...traces].join(""));
      setAttribute(button, "data-marks", picture.marks.get(square)?.join(" "));
      setAttribute(button, "data-ghost", picture.ghosts.get(square));
    }
    const [turned, angle] = picture.turned ?? [];
    for (const handles of this.element.querySelectorAll(".handles")) {
      const tile = handles.dataset.handles;
      setAttribute(handles, "data-locked", picture.locked.includes(tile));
      setAttribute(handles, "data-turned", tile === turned && String(angle));
    }
    const seat = ({ piece }) => (piece ? ` class="seat-${piece.at(-1)}"` : "");
    const lines = picture.paths.map((path) => `<polyline${seat(path)} points="${this.#points(path)}"/>`);
    setHtml(this.element.querySelector(".board__paths"), lines.join(""));
  }

  offer(draft) {
    for (const [square, button] of this.squares) {
      const offer = draft.offers.get(button.value);
      const turns = draft.offers.has(`tile:${button.parentElement.dataset.tile}`);
      showOffer(button, offer, draft.names.includes(button.value) || draft.aimed === button.value);
      setAttribute(button, "aria-disabled", !offer && !draft.stocksFor(button.value).length && "true");
      setAttribute(button, "data-drags", turns || Boolean(picksToLift(draft, square)));
    }
    const arrows = [...draft.offers].filter(([, { choice }]) => choice.spot === "turn");
    for (const handles of this.element.querySelectorAll(".handles")) {
      this.#offerGrip(handles.querySelector(".grip"), draft);
      for (const arrow of handles.querySelectorAll(".arrow")) {
        const turn = `${handles.dataset.handles},${arrow.dataset.angle}`;
        const [name = "", offer] = arrows.find(([, { choice }]) => `${choice.sketch.turn}` === turn) ?? [];
        arrow.value = name;
        arrow.hidden = !offer;
        showOffer(arrow, offer, draft.names.includes(name));
        // Keys reach an arrow through its tile, which is fewer stops.
        setAttribute(arrow, "tabindex", offer?.via && "-1");
      }
    }
  }

  #offerGrip(grip, draft) {
    const offer = draft.offers.get(grip.value);
    grip.hidden = !offer;
    showOffer(grip, offer, draft.names.includes(grip.value));
    setAttribute(grip, "data-wide", draft.wholeTiles.includes(offer));
  }

  #points(path) {
    const points = path.map((square) => this.places.get(square));
    const [[fromX, fromY], [x, y]] = [points.at(-2) ?? points[0], points.at(-1)];
    const back = SHORT_OF_CENTRE / (Math.hypot(x - fromX, y - fromY) || 1);
    return [...points.slice(0, -1), [x - (x - fromX) * back, y - (y - fromY) * back]].join(" ");
  }
}

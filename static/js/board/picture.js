/** What the board shows once sketches are applied: the twin of icehouse/board/pictures.py. */
export class Picture {
  ghosts = new Map();
  marks = new Map();
  paths = [];
  tokens = [];
  traces = [];
  turned = null;

  /** `tiles` maps each tile to its squares, in rows from the top left. */
  constructor(tiles, fragments) {
    this.tiles = tiles;
    this.piles = new Map([...tiles.values()].flat().map((square) => [square, fragments[square]]));
    this.locked = fragments.locked.split(" ");
    this.caption = fragments.caption;
  }

  apply({ turn, piles, marks, paths, tokens }, { preview = false } = {}) {
    if (turn) this.#turn(...turn);
    for (const [square, pile] of piles) {
      if (pile || !preview) this.piles.set(square, pile);
      if (preview) this.ghosts.set(square, pile ? "coming" : "going");
    }
    for (const [square, mark] of marks) {
      this.marks.set(square, [...(this.marks.get(square) ?? []), mark]);
    }
    this.paths.push(...paths);
    this.tokens.push(...tokens);
  }

  #turn(tile, angle) {
    const squares = this.tiles.get(tile);
    const side = Math.sqrt(squares.length);
    const destination = (square) => {
      let index = squares.indexOf(square);
      if (index < 0) return square;
      for (let turned = 0; turned < angle; turned += 90) {
        index = (index % side) * side + side - 1 - Math.floor(index / side);
      }
      return squares[index];
    };
    const carry = (things) => new Map([...things].map(([at, thing]) => [destination(at), thing]));
    this.piles = carry(this.piles);
    this.ghosts = carry(this.ghosts);
    this.marks = carry(this.marks);
    // A path that touches the tile would now point at the wrong squares.
    this.paths = this.paths.filter((path) => !path.some((square) => squares.includes(square)));
    this.turned = [tile, angle];
  }
}

// A lone button is left to be pressed, since its words say why there is no choice.
const makesItself = (menu) => menu?.choices.length === 1 && menu.choices[0].spot !== "button";

/**
 * A half-built move: the choices picked so far from a menu, and those that made themselves. It
 * never changes. `aimed` is a square that was picked ahead of its piece.
 */
export class Draft {
  constructor(menu, picked = [], aimed = "") {
    const choices = [...picked];
    const menus = [menu, ...choices.map((choice) => choice.next)];
    while (makesItself(menus.at(-1))) {
      choices.push(menus.at(-1).choices[0]);
      menus.push(choices.at(-1).next);
    }
    this.menu = menu;
    this.menus = menus.filter(Boolean);
    this.choices = choices;
    this.aimed = aimed;
    this.last = choices.at(-1);
    this.whole = Boolean(this.last && !this.last.next);
    this.text = choices.map((choice) => choice.text).join("");
    this.names = choices.map((choice) => choice.name);
    this.ownPicks = [...choices.keys()].filter((depth) => !makesItself(menus[depth]));
    this.begun = Boolean(aimed) || this.ownPicks.length > 0;
    this.turn = choices.findLast(({ sketch }) => sketch.turn)?.sketch.turn;
    this.line = this.whole ? this.last.label : this.menus.at(-1)?.prompt;

    // The next choices, and changes of mind on the board. Where they overlap, the later menu wins.
    this.offers = new Map();
    this.menus.forEach(({ choices: options }, depth) => {
      const next = depth === choices.length;
      for (const choice of options) {
        if (next || choice.spot !== "button") this.offers.set(choice.name, { choice, depth, next });
      }
    });

    // Where nothing on the board but a tile can be picked, each tile's arrows are on offer too.
    const deepest = Math.max(-1, ...this.offersOn("square").map(({ depth }) => depth));
    this.wholeTiles = this.offersOn("tile").filter(({ depth }) => depth > deepest);
    for (const { choice: via, depth, next } of this.wholeTiles) {
      const arrows = choices.includes(via) ? [] : (via.next?.choices ?? []);
      for (const choice of arrows.filter(({ spot }) => spot === "turn")) {
        this.offers.set(`${via.name}|${choice.name}`, { choice, depth, next, via });
      }
    }
  }

  /** As much of a list of picks as this menu allows. */
  static restore(menu, names, aimed = "") {
    const choices = [];
    for (const name of names) {
      const from = choices.length ? choices.at(-1).next : menu;
      const choice = from?.choices.find((each) => each.name === name);
      if (!choice) break;
      choices.push(choice);
    }
    const draft = new Draft(menu, choices);
    return draft.stocksFor(aimed).length ? draft.aim(aimed) : draft;
  }

  with(offer) {
    const { choice, depth, via } = offer;
    return new Draft(this.menu, [...this.choices.slice(0, depth), via, choice].filter(Boolean));
  }

  aim(square) {
    return new Draft(this.menu, this.choices, square);
  }

  cut(depth) {
    return new Draft(this.menu, this.choices.slice(0, depth));
  }

  /** The draft without the player's last pick. */
  back() {
    return this.aimed ? this.aim("") : this.cut(this.ownPicks.at(-1) ?? 0);
  }

  /** The offer of a choice in the menu at `depth`, even if a later menu has the same name. */
  offerAt(depth, name) {
    const choice = this.menus[depth]?.choices.find((each) => each.name === name);
    return choice && { choice, depth, next: depth === this.choices.length };
  }

  /** The offers of the stocks that could be picked next, and would then lead to a square. */
  stocksFor(square) {
    const leads = ({ choice, next }) => next && choice.next?.choices.some(({ name }) => name === square);
    return this.offersOn("stock").filter(leads);
  }

  /** The offers that are picked on one kind of spot. */
  offersOn(spot) {
    return [...this.offers.values()].filter(({ choice }) => choice.spot === spot);
  }
}

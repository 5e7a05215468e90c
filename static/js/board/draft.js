/** A half-built move: the choices picked so far from a menu. It never changes. */
export class Draft {
  constructor(menu, choices = []) {
    this.menu = menu;
    this.choices = choices;
    this.last = choices.at(-1);
    this.whole = Boolean(this.last && !this.last.next);
    this.text = choices.map((choice) => choice.text).join("");
    this.names = choices.map((choice) => choice.name);

    const menus = [menu, ...choices.map((choice) => choice.next)].filter(Boolean);
    this.line = this.whole ? this.last.label : menus.at(-1)?.prompt;

    // The next choices, and changes of mind on the board. Where they overlap, the later menu wins.
    this.offers = new Map();
    menus.forEach(({ choices: options }, depth) => {
      const next = depth === choices.length;
      for (const choice of options) {
        if (next || choice.spot !== "button") this.offers.set(choice.name, { choice, depth, next });
      }
    });
  }

  /** As much of a list of picks as this menu allows. */
  static restore(menu, names) {
    let draft = new Draft(menu);
    for (const name of names) {
      const offer = draft.offers.get(name);
      if (!offer?.next) break;
      draft = draft.with(offer);
    }
    return draft;
  }

  with({ choice, depth }) {
    return new Draft(this.menu, [...this.choices.slice(0, depth), choice]);
  }

  cut(depth) {
    return new Draft(this.menu, this.choices.slice(0, depth));
  }

  /** The offers that are picked on one kind of spot. */
  offersOn(spot) {
    return [...this.offers.values()].filter(({ choice }) => choice.spot === spot);
  }
}

"""A half-built move, for pages without scripts. `draft.js` does the same in the browser."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.menus import Choice, Menu
from games.scene import Sketch

_SEPARATOR = "|"


class Offer(NamedTuple):
    """A choice that can be picked now, in place of the draft's choices from `depth` on.

    `via` is a choice that the same press picks on the way.
    """

    choice: Choice
    depth: int
    via: Choice | None = None


class Draft(NamedTuple):
    """The choices picked so far. `move` is set once there is a move to submit."""

    choices: tuple[Choice, ...] = ()
    move: str | None = None

    @property
    def whole(self) -> bool:
        """Whether nothing is left to pick."""
        return bool(self.choices) and self.choices[-1].then is None

    @property
    def text(self) -> str:
        """The move so far, in notation."""
        return "".join(choice.text for choice in self.choices)

    @property
    def field(self) -> str:
        """The draft as the value of a hidden field."""
        return _SEPARATOR.join(map(pick_name, self.choices))

    def menus(self, root: Menu) -> list[Menu]:
        """The menus met along the way, ending with the current one unless the move is whole."""
        return [root, *(choice.then for choice in self.choices if choice.then)]

    def filled(self, root: Menu) -> "Draft":
        """The draft with each choice made that is the only one left."""
        draft = self
        while not draft.whole and _makes_itself(menu := draft.menus(root)[-1]):
            draft = draft._replace(choices=draft.choices + menu.choices)
        return draft

    def own_picks(self, root: Menu) -> list[int]:
        """The depths of the choices that the player made."""
        menus = self.menus(root)[: len(self.choices)]
        return [depth for depth, menu in enumerate(menus) if not _makes_itself(menu)]

    def offers(self, root: Menu) -> dict[str, Offer]:
        """What can be picked, by name: the next choices, and changes of mind on the board.

        Where nothing on the board but a tile can be picked, each tile's arrows are on offer too.
        """
        offers = {
            pick_name(choice): Offer(choice, depth)
            for depth, menu in enumerate(self.menus(root))
            for choice in menu.choices
            if choice.spot != "button" or depth == len(self.choices)
        }
        return offers | {
            pick_name(tile) + _SEPARATOR + pick_name(arrow): Offer(arrow, depth, tile)
            for tile, depth, _ in whole_tiles(offers)
            if tile.then and tile not in self.choices
            for arrow in tile.then.choices
            if arrow.spot == "turn"
        }


def whole_tiles(offers: Mapping[str, Offer]) -> list[Offer]:
    """The tiles that are picked as a whole, since no square can be at the same step."""
    squares = (offer.depth for offer in offers.values() if offer.choice.spot == "square")
    deepest = max(squares, default=-1)
    return [each for each in offers.values() if each.choice.spot == "tile" and each.depth > deepest]


def pick_name(choice: Choice) -> str:
    """The value of the button that picks a choice."""
    return f"{choice.spot}:{choice.key}"


def read_draft(menu: Menu, data: Mapping[str, Any], *, sealing: bool = False) -> Draft:
    """Take one press of a board's button. Whatever is not on offer is ignored."""
    if "move" in data:
        return Draft(move=str(data["move"]))
    draft = _restore(menu, str(data.get("draft", ""))).filled(menu)
    own_picks = draft.own_picks(menu)
    if "back" in data:
        return Draft(draft.choices[: max(own_picks, default=0)]).filled(menu)
    offer = draft.offers(menu).get(str(data.get("pick", "")))
    if offer is None:
        return draft
    choice, depth, via = offer
    changes_mind = depth < len(draft.choices)
    if changes_mind and draft.choices[depth] is choice:
        if choice.then is None:
            return draft._replace(move=draft.text)
        return Draft(draft.choices[:depth]) if depth in own_picks else draft
    draft = Draft((*draft.choices[:depth], *filter(None, (via, choice))))
    needs_a_look = sealing or changes_mind or choice.spot == "turn"
    if draft.whole and (choice.spot == "button" or not needs_a_look):
        return draft._replace(move=draft.text)
    return draft.filled(menu)


def order_sketches(menu: Menu, move: str) -> tuple[Sketch, ...]:
    """The preview of a whole move, or nothing if the menu does not offer it."""
    return tuple(choice.sketch for choice in menu.trace(move) or ())


def _makes_itself(menu: Menu) -> bool:
    # A lone button is left to be pressed, since its words say why there is no choice.
    return len(menu.choices) == 1 and menu.choices[0].spot != "button"


def _restore(root: Menu, field: str) -> Draft:
    choices: list[Choice] = []
    menu: Menu | None = root
    for name in field.split(_SEPARATOR):
        on_offer = menu.choices if menu else ()
        choice = next((choice for choice in on_offer if pick_name(choice) == name), None)
        if choice is None:
            break
        choices.append(choice)
        menu = choice.then
    return Draft(tuple(choices))

"""A half-built move, for pages without scripts. `draft.js` does the same in the browser."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.menus import Choice, Menu
from games.scene import Sketch

_SEPARATOR = "|"


class Offer(NamedTuple):
    """A choice that can be picked now, in place of the draft's choices from `depth` on."""

    choice: Choice
    depth: int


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

    def offers(self, root: Menu) -> dict[str, Offer]:
        """What can be picked, by name: the next choices, and changes of mind on the board."""
        return {
            pick_name(choice): Offer(choice, depth)
            for depth, menu in enumerate(self.menus(root))
            for choice in menu.choices
            if choice.spot != "button" or depth == len(self.choices)
        }


def pick_name(choice: Choice) -> str:
    """The value of the button that picks a choice."""
    return f"{choice.spot}:{choice.key}"


def read_draft(menu: Menu, data: Mapping[str, Any], *, sealing: bool = False) -> Draft:
    """Take one press of a board's button. Whatever is not on offer is ignored."""
    if "move" in data:
        return Draft(move=str(data["move"]))
    draft = _restore(menu, str(data.get("draft", "")))
    if "back" in data:
        return Draft(draft.choices[:-1])
    offer = draft.offers(menu).get(str(data.get("pick", "")))
    if offer is None:
        return draft
    choice, depth = offer
    changes_mind = depth < len(draft.choices)
    if changes_mind and draft.choices[depth] is choice:
        if choice.then is None:
            return draft._replace(move=draft.text)
        return Draft(draft.choices[:depth])
    draft = Draft((*draft.choices[:depth], choice))
    needs_a_look = sealing or changes_mind or choice.spot == "turn"
    if draft.whole and (choice.spot == "button" or not needs_a_look):
        return draft._replace(move=draft.text)
    return draft


def order_sketches(menu: Menu, move: str) -> tuple[Sketch, ...]:
    """The preview of a whole move, or nothing if the menu does not offer it."""
    return tuple(choice.sketch for choice in menu.trace(move) or ())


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

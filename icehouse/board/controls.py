"""What the board's buttons share: their form, and whether they can be picked."""

from typing import NamedTuple

from django.utils.html import escape

from games.menus import Menu
from icehouse.board.drafts import Draft, Offer, pick_name
from icehouse.lib.i18n import words

FORM = 'form="board-form"'


class Controls(NamedTuple):
    """The buttons that a draft leaves open. With no arguments, none is."""

    offers: dict[str, Offer] = {}
    picked: frozenset[str] = frozenset()
    depth: int = 0

    @staticmethod
    def of(menu: Menu | None, draft: Draft) -> "Controls":
        """The controls for a menu, if there is one."""
        if menu is None:
            return Controls()
        picked = frozenset(map(pick_name, draft.choices))
        return Controls(draft.offers(menu), picked, len(draft.choices))

    def attributes(self, name: str, otherwise: str) -> str:
        """The attributes of the button that picks `name`, with `otherwise` if it cannot."""
        button = f'{FORM} name="pick" value="{escape(name)}"'
        if not (offer := self.offers.get(name)):
            return f"{button} {otherwise}"
        kind = "next" if offer.depth == self.depth else "instead"
        pressed = ' aria-pressed="true"' if name in self.picked else ""
        return f'{button} data-offer="{kind}" title="{escape(words(offer.choice.label))}"{pressed}'

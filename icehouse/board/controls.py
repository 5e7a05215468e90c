"""What the board's buttons share: their form, and whether they can be picked."""

from typing import NamedTuple

from django.utils.html import escape

from games.menus import Menu
from icehouse.board.drafts import Draft, Offer, pick_name
from icehouse.lib.i18n import words


class Controls(NamedTuple):
    """The buttons that a draft leaves open. With no arguments, none is."""

    offers: dict[str, Offer] = {}
    picked: frozenset[str] = frozenset()
    depth: int = 0
    #: The id of the form that the buttons post.
    form: str = ""

    @staticmethod
    def of(menu: Menu | None, draft: Draft, form: str) -> "Controls":
        """The controls for a menu, if there is one."""
        if menu is None:
            return Controls(form=form)
        picked = frozenset(map(pick_name, draft.choices))
        return Controls(draft.offers(menu), picked, len(draft.choices), form)

    def attributes(self, name: str, otherwise: str) -> str:
        """The attributes of the button that picks `name`, with `otherwise` if it cannot."""
        form = f'form="{escape(self.form)}" ' if self.form else ""
        button = f'{form}name="pick" value="{escape(name)}"'
        if not (offer := self.offers.get(name)):
            return f"{button} {otherwise}"
        kind = "next" if offer.depth == self.depth and not offer.via else "instead"
        title = ": ".join(words(each.label) for each in (offer.via, offer.choice) if each)
        pressed = ' aria-pressed="true"' if name in self.picked else ""
        # Keys reach an arrow through its tile, which is fewer stops.
        skipped = ' tabindex="-1"' if offer.via else ""
        return f'{button} data-offer="{kind}" title="{escape(title)}"{pressed}{skipped}'

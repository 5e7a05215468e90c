"""What a live page has been sent already, so that a drawing or a choice travels once.

`static/js/table/glossary.js` keeps the same, and spells each message out again.
"""

from collections.abc import Iterable
from itertools import count
from typing import Any

from pydantic_core import from_json

from games.menus import Menu
from icehouse.board.encoding import art_name, steps

#: Past so many entries it starts afresh, since a game can be made to go on and on.
_MOST_ENTRIES = 1000


def reference(drawing: str) -> str:
    """Stands for a drawing in HTML. Users' text is escaped there, so it cannot pass for one."""
    return f"<@{art_name(drawing)}>"


class Glossary:
    """Drawings go by their names, and the texts of menus by numbers in the order first met."""

    __slots__ = ("_drawings", "_new_art", "_new_texts", "_texts")

    def __init__(self) -> None:
        # Lists, since every open table has some, and a dictionary takes three times the room.
        self._drawings: list[str] = []
        self._texts: list[str] = []
        self._new_art: dict[str, str] = {}
        self._new_texts: dict[int, Any] = {}

    def use(self, drawings: Iterable[str]) -> None:
        """The message in hand names these."""
        for drawing in drawings:
            if drawing not in self._drawings:
                self._drawings.append(drawing)
                self._new_art[art_name(drawing)] = drawing

    def abridge(self, menu: Menu) -> list[list[Any]]:
        """As the `menus` of `encode_menu`, but each is `[prompt, run, ...]`, all in numbers.

        A run is `[first, count, then]`: choices with consecutive numbers. Without `then` they end
        the move, and with it they all lead to that menu.
        """
        numbers = dict(zip(self._texts, count()))
        menus = []
        for prompt, choices, thens in steps(menu):
            if prompt not in numbers:
                numbers[prompt] = self._add(prompt)
            runs: list[Any] = [numbers[prompt]]
            following, leading_to = -1, None
            for (text, art), then in zip(choices, thens, strict=True):
                if (number := numbers.get(text)) is None:
                    number = numbers[text] = self._add(text)
                    self.use(art)
                if number == following and then == leading_to:
                    runs[-1][1] += 1
                else:
                    runs.append([number, 1] if then is None else [number, 1, then])
                following, leading_to = number + 1, then
            menus.append(runs)
        return menus

    def additions(self) -> dict[str, Any]:
        """What must go with the message in hand, which is then done with."""
        new = {"art": self._new_art, "texts": self._new_texts}
        self._new_art, self._new_texts = {}, {}
        if len(self._drawings) + len(self._texts) > _MOST_ENTRIES:
            self._drawings, self._texts = [], []
        return {kind: entries for kind, entries in new.items() if entries}

    def _add(self, text: str) -> int:
        self._new_texts[number := len(self._texts)] = from_json(text)
        self._texts.append(text)
        return number

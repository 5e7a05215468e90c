"""The pages that teach a game, which each of them links to."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from games import Game
from games.curriculum import BASICS, STRATEGY, curriculum

_VIEWS = {BASICS: "study:lesson", STRATEGY: "study:strategy"}


class Course(NamedTuple):
    """Addresses that keep the way `back` to a table. A lesson that the game lacks has none."""

    game: Game[Any]
    back: str = ""

    @property
    def basics(self) -> str:
        return self.lesson(BASICS)

    @property
    def strategy(self) -> str:
        return self.lesson(STRATEGY)

    @property
    def rules(self) -> str:
        return self._url("study:rules")

    def lesson(self, number: int, step: int | None = None) -> str:
        return self._url(_VIEWS[number], step) if curriculum(self.game, number) else ""

    def _url(self, view: str, step: int | None = None) -> str:
        given = {"step": step, "back": self.back}
        query = urlencode({name: value for name, value in given.items() if value})
        return reverse(view, args=[self.game.key]) + (f"?{query}" if query else "")

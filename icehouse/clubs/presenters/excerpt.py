"""Which part of a large event its page shows, and the links to the other parts."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from django.core.paginator import Paginator
from django.utils.http import urlencode

from icehouse.lib.text import number_in


class Excerpt(NamedTuple):
    """It is read from the page's query, or its panel's key. What was not asked for is 0."""

    #: The page of the standings, and that of the games.
    page: int = 0
    games: int = 0
    #: The entrant whose games are listed.
    player: int = 0

    @classmethod
    def from_query(cls, query: Mapping[str, Any]) -> Self:
        return cls(*(number_in(query.get(name, "")) or 0 for name in cls._fields))

    @classmethod
    def from_key(cls, key: str) -> Self:
        return cls.from_query(dict(zip(cls._fields, key.split(","), strict=False)))

    @property
    def key(self) -> str:
        return ",".join(map(str, self))

    def link(self, **changed: int) -> str:
        """The query that shows this excerpt, but for what is `changed`."""
        return "?" + urlencode({k: v for k, v in (self._asdict() | changed).items() if v})

    def cut(self, rows: Sequence[Any], name: str, size: int | None) -> dict[str, Any]:
        """The page of `rows` that the field `name` asks for, for `clubs/pager.html`.

        With no `size`, one page holds them all. Past the end it is the last, as lists shrink.
        """
        pages = Paginator(rows, size or len(rows) or 1)
        page = pages.get_page(getattr(self, name) or 1)
        links = [
            (number, self.link(**{name: number}) if isinstance(number, int) else None)
            for number in pages.get_elided_page_range(page.number, on_each_side=4, on_ends=1)
        ]
        return {"page": page, "links": links}

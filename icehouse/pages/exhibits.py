"""A table, an imported game or a study as pictures and embeds show it: as a spectator sees it."""

from dataclasses import dataclass
from typing import NamedTuple

from games import Event, Position
from games.recaps import last_recap
from games.records import Shape
from icehouse.lib.topics import table_topic
from icehouse.study.presenters.results import result
from icehouse.study.presenters.turns import summary
from icehouse.study.sources import Source, find_source, position_at


class Moment(NamedTuple):
    """The board after a turn of the main line, and what is said and drawn there."""

    position: Position
    events: tuple[Event, ...]
    shapes: tuple[Shape, ...] = ()
    comment: str = ""


@dataclass(frozen=True)
class Exhibit:
    id: str
    source: Source

    @property
    def last(self) -> int:
        return len(self.source.record.turns)

    @property
    def title(self) -> str:
        return f"{self.source.record.start.game.title} · {' – '.join(self.names)}"

    @property
    def names(self) -> list[str]:
        return [self.source.name(seat + 1) for seat in range(self.source.record.start.seats)]

    @property
    def is_settled(self) -> bool:
        """Whether its boards will never change."""
        return not self.source.is_live

    @property
    def edition(self) -> str:
        """It changes when a board that was shown does, and is empty until then."""
        table = self.source.table
        return str(table.turn - table.ply or "") if table else ""

    @property
    def topics(self) -> list[str]:
        return [table_topic(self.source.id)] if self.source.table else []

    def moment(self, ply: int) -> Moment:
        record = self.source.record
        return Moment(position_at(record, ply), last_recap(record.turns[:ply]).events)

    def status(self, ply: int) -> str:
        """What happened there, on one line."""
        ending = result(self.source) if ply == self.last else ""
        return ending or summary(self.source.record.turns[:ply], self.source.names(ply))

    def url(self, ply: int, facing: int = 0) -> str:
        """Its page on the site."""
        return self.source.url(ply, facing)


def find_exhibit(exhibit_id: str) -> Exhibit:
    """Raises `Missing`."""
    return Exhibit(exhibit_id, find_source(exhibit_id))

"""A table, an imported game or a study as pictures and embeds show it: as a spectator sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from games import Event, Position
from games.recaps import last_recap
from icehouse.study import fair_play
from icehouse.study.analysis import Analysis
from icehouse.study.presenters.results import result
from icehouse.study.presenters.turns import summary
from icehouse.study.published import find_published
from icehouse.study.sources import Source, position_at
from icehouse.study.studies.reading import is_study_id
from icehouse.study.tree import Node
from icehouse.study.visits import Visit, read_visit


class Moment(NamedTuple):
    """The board after a turn, and the node that has its notes."""

    position: Position
    events: tuple[Event, ...]
    node: Node


@dataclass(frozen=True)
class Exhibit:
    """A main line, for an animation or an embed."""

    source: Source
    #: Empty unless it is a study.
    study_title: str
    nodes: Sequence[Node]
    topics: Sequence[str]

    @property
    def last(self) -> int:
        return len(self.source.record.turns)

    @property
    def title(self) -> str:
        return self.study_title or _game_title(self.source)

    @property
    def is_settled(self) -> bool:
        """Whether it will never change."""
        return not (self.source.is_live or self.study_title)

    @property
    def edition(self) -> str:
        """It changes when a turn that was shown does, but not as a game goes on."""
        if self.is_settled:
            return ""
        table = self.source.table if self.source.is_live else None
        # A move raises both counters, and a takeback parts them.
        played, undone = (table.ply, table.turn - table.ply) if table else (-1, 0)
        written = [
            node
            for ply, node in enumerate(self.nodes)
            if ply > played or node.mark or node.shapes or node.comments
        ]
        return digest(undone, written)

    def moment(self, ply: int) -> Moment:
        record = self.source.record
        events = last_recap(record.turns[:ply]).events
        return Moment(position_at(record, ply), events, self.nodes[ply])

    def status(self, ply: int) -> str:
        """What happened there, on one line. A study's line may not end as its game did."""
        ending = result(self.source) if ply == self.last and not self.study_title else ""
        return ending or summary(self.source.record.turns[:ply], self.source.names(ply))


def find_exhibit(exhibit_id: str) -> Exhibit:
    """Raises `Missing`."""
    source, title, nodes, topics = find_published(exhibit_id)
    return Exhibit(source, title if is_study_id(exhibit_id) else "", nodes, topics)


def strangers_visit(query: Any, **where: Any) -> Visit:
    """The board that an address of the board's page shows to nobody in particular."""
    request = HttpRequest()
    request.GET, request.user = query, AnonymousUser()
    return read_visit(request, **where)


def public_view(visit: Visit) -> Visit:
    """A reader's board, less the notes that only editors may see yet. Its node may then differ."""
    analysis = visit.analysis
    if not (visit.editor and fair_play.delays_notes(analysis.source)):
        return visit
    query = {"node": analysis.node, "facing": analysis.facing}
    return strangers_visit(query, source_id=analysis.study_id)


def title_of(visit: Visit) -> str:
    return visit.reading.title if visit.reading else _game_title(visit.analysis.source)


def is_on_main_line(analysis: Analysis) -> bool:
    """Whether the node in view is the one that `/replay/ID/PLY` names."""
    if analysis.study_id:
        return not analysis.tree.variation_at(analysis.node)
    return bool(analysis.source.id) and analysis.node in analysis.source.plies


def _game_title(source: Source) -> str:
    return " · ".join(filter(None, [source.record.start.game.title, source.pairing()]))


def digest(*things: object) -> str:
    return sha256(repr(things).encode()).hexdigest()[:16]

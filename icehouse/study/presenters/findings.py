"""A game's review on its board: the graph, each side's mistakes, and the verdicts in the list."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games import say
from icehouse.study import reviewer, reviews
from icehouse.study.addresses import address
from icehouse.study.analysis import Analysis
from icehouse.study.judging import DECISIVE, Judgement
from icehouse.study.models import Review
from icehouse.study.movers import changed_hands, movers
from icehouse.study.presenters.graph import lead_graph, score_graph
from icehouse.study.presenters.race import Race, race
from icehouse.study.sources import Source, position_at
from icehouse.tables.presenters.labels import person_name

TASK = say("Find a better move")
#: Fewer moves than this without a mistake earn no praise.
_ENOUGH_TO_PRAISE = 8


class Mistake(NamedTuple):
    ply: int
    node: str
    cost: str
    retry_url: str
    #: Who made it, if another holds their seat now.
    stand_in: str = ""


class Side(NamedTuple):
    seat: int
    name: str
    verdict: str
    mistakes: list[Mistake]


@dataclass(frozen=True)
class Findings:
    """As much of a game's review as a reader may see."""

    source: Source
    may_read: bool
    stored: Review | None = None

    @cached_property
    def judged(self) -> list[Judgement]:
        return reviews.judged(self.stored) if self.stored and self.stored.is_finished else []

    @cached_property
    def costliest(self) -> dict[str, Judgement]:
        """By node."""
        seats = range(1, self.source.record.start.seats + 1)
        by_seat = (reviews.costliest(e for e in self.judged if e.seat == seat) for seat in seats)
        return {self.source.node_at(each.ply): each for own in by_seat for each in own}

    @property
    def verdicts(self) -> dict[str, str]:
        """For the move list, by node."""
        if raced := self.race(None):
            nodes = list(self.source.plies)
            return {nodes[ply]: verdict for ply, verdict in raced.verdicts.items()}
        return {node: cost(each) for node, each in self.costliest.items()}

    def race(self, seat: int | None) -> Race | None:
        if not self.may_read:
            return None
        kept = _races(self.source.id, self.source.seat_names(), get_language())
        if seat not in kept:
            kept[seat] = race(self.source, seat)
        return kept[seat]

    def mistake_at(self, analysis: Analysis) -> Mistake | None:
        found = self.costliest.get(analysis.node)
        return found and Mistake(
            found.ply, analysis.node, cost(found), retry_url(analysis, found.ply)
        )


def find_review(source: Source, *, may_read: bool) -> Findings:
    is_over = bool(source.id) and not source.is_live
    return Findings(
        source, may_read and is_over, reviews.find(source.id) if may_read and is_over else None
    )


def review_context(found: Findings, analysis: Analysis, own_seat: int | None) -> dict[str, Any]:
    """The reader's own side comes first, and is the upper half of the graph."""
    source, stored = found.source, found.stored
    progress = stored and reviewer.progress(stored)
    if stored and not progress and not stored.is_finished:
        # It may have finished meanwhile, rather than stopped.
        found = replace(found, stored=(stored := reviews.find(source.id)))
    is_finished = bool(stored and stored.is_finished)
    marked = {
        each.ply: analysis.at(node)
        for node, each in found.costliest.items()
        if node in analysis.tree
    }
    return {
        "progress": progress,
        "may_review": found.may_read and not (progress or is_finished or reviews.objection(source)),
        "has_stopped": bool(stored) and not (progress or is_finished),
        "is_dated": stored and reviews.is_dated(stored),
        "sides": is_finished and _sides(found, analysis, own_seat),
        "leads": lead_graph(found.judged, marked, source, own_seat or 1),
        "race": found.race(own_seat),
        "scores": score_graph(source.record),
    }


def retry_url(analysis: Analysis, ply: int) -> str:
    """A try in a study would give the answer away to others, so it is on a board of one's own."""
    source = analysis.source
    own = Analysis.along(source, 0, analysis.facing) if analysis.study_id else analysis
    return address(own.at(source.node_at(ply - 1)), retry=ply)


def _sides(found: Findings, analysis: Analysis, first: int | None) -> list[Side]:
    source, stand_ins = found.source, _stand_ins(found.source)
    sides = []
    for seat in sorted(range(1, source.record.start.seats + 1), key=lambda seat: seat != first):
        mistakes = [
            Mistake(
                each.ply,
                node,
                cost(each),
                retry_url(analysis, each.ply),
                stand_ins.get(each.ply, ""),
            )
            for node, each in found.costliest.items()
            if each.seat == seat
        ]
        moves = sum(each.seat == seat for each in found.judged)
        sides.append(Side(seat, source.name(seat), _verdict(moves, len(mistakes)), mistakes))
    return sides


def _stand_ins(source: Source) -> dict[int, str]:
    """By ply, who moved in a seat that another person holds now."""
    if (table := source.table) is None or not changed_hands([table.id]):
        return {}
    return {
        ply: person_name(person)
        for ply, person in movers(table).items()
        if person and source.seat_of(person.pk) not in position_at(source.record, ply - 1).awaited
    }


# Each edit of a study asks again, and a finished game stays as it is.
@lru_cache(maxsize=16)
def _races(_id: str, _names: tuple[str, ...], _language: str) -> dict[int | None, Race | None]:
    return {}


def _verdict(moves: int, mistakes: int) -> str:
    if mistakes:
        return ngettext("This move lost the most.", "These moves lost the most.", mistakes)
    if moves >= _ENOUGH_TO_PRAISE:
        return _("The computer found no move that gave much away. Well played!")
    if moves:
        return _("The computer found no mistake, but had too few moves to go on.")
    return _("There was no move to judge.")


def cost(judgement: Judgement) -> str:
    if judgement.loss >= DECISIVE:
        own_lead = (judgement.lead or 0) * (1 if judgement.seat == 1 else -1)
        return _("Missed a forced win") if own_lead > 0 else _("A decisive mistake")
    count = max(1, round(judgement.loss))
    message = ngettext("Cost about %(count)d point", "Cost about %(count)d points", count)
    return message % {"count": count}

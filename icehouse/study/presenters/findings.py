"""What a finished review says about each side."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import Position, Turn
from icehouse.people.models import Person
from icehouse.study import reviews
from icehouse.study.judging import DECISIVE, Judgement
from icehouse.study.lines import AnalysisLine
from icehouse.study.presenters.advice import Forecast, forecast
from icehouse.study.presenters.pictures import picture
from icehouse.study.presenters.turns import told
from icehouse.study.queries import turned
from icehouse.study.sources import Names, Source
from icehouse.tables.models import Kind
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.selectors import read_log, turns_in_force

#: Fewer moves than this without a mistake earn no praise.
_ENOUGH_TO_PRAISE = 8


class Figure(NamedTuple):
    picture: SafeString
    story: list[SafeString]


class Mistake(NamedTuple):
    ply: int
    name: str
    cost: str
    played: Figure
    better: Figure
    line: Forecast | None
    retry_url: str
    analysis_url: str
    replay_url: str


class Side(NamedTuple):
    seat: int
    name: str
    verdict: str
    mistakes: list[Mistake]


def sides(source: Source, judged: list[Judgement], first: int | None, facing: int) -> list[Side]:
    """Every seat's part of the review, starting with that of the seat `first`."""
    stand_ins = _stand_ins(source)
    found = []
    for seat in sorted(range(1, source.record.start.seats + 1), key=lambda seat: seat != first):
        own = [judgement for judgement in judged if judgement.seat == seat]
        mistakes = [
            _mistake(source, each, stand_ins.get(each.ply, source.name(seat)), facing)
            for each in reviews.costliest(own)
        ]
        found.append(Side(seat, source.name(seat), _verdict(len(own), len(mistakes)), mistakes))
    return found


def _stand_ins(source: Source) -> dict[int, str]:
    """By ply, who moved in a seat that another person holds now."""
    if (table := source.table) is None:
        return {}
    log = read_log(table, kinds=[Kind.JOINED, Kind.HANDED_OVER, Kind.PLAYED, Kind.TAKEN_BACK])
    holders: dict[int | None, Person | None] = {}
    movers = {}
    for entry in log:
        if entry.kind in (Kind.JOINED, Kind.HANDED_OVER):
            holders[entry.seat] = entry.author
        movers[entry.number] = holders.get(entry.seat)
    return {
        ply: person_name(movers[entry.number])
        for ply, entry in enumerate(turns_in_force(log), 1)
        if movers[entry.number] != holders.get(entry.seat)
    }


def _verdict(moves: int, mistakes: int) -> str:
    if mistakes:
        return ngettext("This move lost the most.", "These moves lost the most.", mistakes)
    if moves >= _ENOUGH_TO_PRAISE:
        return _("The computer found no move that gave much away. Well played!")
    if moves:
        return _("The computer found no mistake, but had too few moves to go on.")
    return _("There was no move to judge.")


def _mistake(source: Source, judgement: Judgement, name: str, facing: int) -> Mistake:
    ply = judgement.ply
    line = AnalysisLine.along(source, ply - 1, facing)
    before = line.position

    def names(seat: int) -> str:
        return name if seat == judgement.seat else source.name(seat)

    return Mistake(
        ply,
        name,
        cost(judgement),
        _figure(before, source.record.turns[ply - 1], names, facing),
        _figure(before, before.play({judgement.seat: judgement.best}), names, facing),
        forecast(line, judgement.line),
        retry_url(source, ply, facing),
        line.url(),
        source.url(ply, facing),
    )


def _figure(before: Position, turn: Turn, names: Names, facing: int) -> Figure:
    return Figure(picture(before.scene(), turn.events, facing), told(turn.events, names))


def retry_url(source: Source, ply: int, facing: int) -> str:
    return reverse("study:retry", args=[source.id, ply]) + turned(facing)


def cost(judgement: Judgement) -> str:
    if judgement.loss >= DECISIVE:
        own_lead = (judgement.lead or 0) * (1 if judgement.seat == 1 else -1)
        return _("Missed a forced win") if own_lead > 0 else _("A decisive mistake")
    count = max(1, round(judgement.loss))
    message = ngettext("Cost about %(count)d point", "Cost about %(count)d points", count)
    return message % {"count": count}

"""The part of the board on which a player of a slow game plans their moves."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from icehouse.lib.i18n import words
from icehouse.plans.lines import ANY, Line, conflict, covers
from icehouse.plans.selectors import own_lines, planning_seat
from icehouse.study.analysis import Analysis
from icehouse.study.visits import Visit
from icehouse.tables.models import Table


class Said(NamedTuple):
    """What a press did, or why it did nothing."""

    text: str
    is_refusal: bool = False
    #: A line that it removed, which can be planned again.
    removed: str = ""


class ShownLine(NamedTuple):
    #: As a button names it.
    text: str
    #: In words.
    moves: list[str]


def plans_context(visit: Visit) -> dict[str, Any]:
    """Empty, unless this is the board of one who is playing the game and may plan in it."""
    source = visit.analysis.source
    table = None if visit.reading else source.table
    if not (table and (seat := planning_seat(table, visit.person_id))):
        return {}
    standing, line = own_lines(table, visit.person_id), _line_in_view(visit.analysis)
    context: dict[str, Any] = {"is_my_move": seat in table.waiting}
    if context["is_my_move"]:
        return context
    context |= {
        "rival": source.name(table.waiting[0]),
        "standing": [_shown(table, each, standing) for each in standing],
        "is_astray": line is None,
        "lacks_answer": line and len(line) % 2,
        "present": source.node_at(table.ply),
    }
    if line and not len(line) % 2:
        context |= {
            "line": _shown(table, line, standing),
            "is_planned": any(covers(each, line) for each in standing),
            "replaces": any(conflict(each, line) for each in standing),
        }
        if len(line) == 2:
            context["whatever"] = " ".join(always := [ANY, line[1]])
            context["is_always"] = any(covers(each, always) for each in standing)
    return context


def _line_in_view(analysis: Analysis) -> Line | None:
    """The moves from the game's position to the one in view, if that follows from it."""
    if analysis.shared < len(analysis.source.record.turns):
        return None
    nodes = (analysis.tree.nodes[key] for key in analysis.path[analysis.shared + 1 :])
    return [node.moves[0].partition(":")[2] for node in nodes]


def _shown(table: Table, line: Line, standing: list[Line]) -> ShownLine:
    names_others = any(each[0] != ANY for each in standing)
    whatever = _("Any other move") if names_others else _("Any move")
    told = (whatever if move == ANY else words(table.position.in_words(move)) for move in line)
    return ShownLine(" ".join(line), list(told))

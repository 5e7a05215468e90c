"""What study adds to a table's page."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from icehouse.study import fair_play, ladder
from icehouse.tables.models import Status, Table
from icehouse.tables.visibility import Viewer


def next_level(request: HttpRequest, table: Table) -> str:
    """After a game against the computer: the player's record, and the level to try next."""
    seat, level = ladder.contest(table) or (None, "")
    if seat is None or seat.person_id != request.user.pk or not table.allows.rematches:
        return ""
    rungs = ladder.rungs(seat.person_id, table.rules)
    played = next((rung for rung in rungs if rung.level == level), None)
    context = {"game": table.game, "played": played, "next": ladder.next_rung(rungs)}
    return render_to_string("study/parts/next_level.html", context) if played else ""


def evaluation_bar(request: HttpRequest, table: Table) -> str:
    """A waiting room gets the script alone: it becomes the game's page, and loads none then."""
    if not fair_play.may_see_evaluation(table, Viewer.of(table, request.user.pk)):
        return ""
    context = {"table": table, "is_playing": table.status == Status.PLAYING}
    return render_to_string("study/parts/evaluation.html", context)

"""The evidence about a person: their games and opponents, their chat, and their past here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Min
from django.http import HttpRequest

from icehouse.cases.models import Case
from icehouse.people.models import Person
from icehouse.rivals import selectors
from icehouse.rivals.models import RatingChange
from icehouse.rivals.selectors import WinLoss
from icehouse.staff import chat, history, studies, verdicts
from icehouse.staff.filters import tables_of
from icehouse.staff.labels import game_title
from icehouse.staff.pages import TableRow, latest_tables, table_row
from icehouse.staff.queue import CaseRow, case_rows
from icehouse.study import reviews
from icehouse.study.accuracy import Accuracy, accuracy
from icehouse.study.models import Review
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import person_name

GAMES_SHOWN = 20
_LEAST_MOVES_GRAPHED = 5
_OPPONENTS_SHOWN = 10
_CASES_SHOWN = 20


class Game(NamedTuple):
    row: TableRow
    accuracy: Accuracy | None
    change: RatingChange | None


class Opponent(NamedTuple):
    person: Person
    name: str
    record: WinLoss
    #: Whether they first met this person within a day of coming to the site.
    was_new: bool


def of(request: HttpRequest, person: Person, but: Case | None = None) -> dict[str, Any]:
    """The context of `staff/activity.html`."""
    ids = person.selves()
    tables = latest_tables(Table.objects.filter(tables_of(person.pk)), GAMES_SHOWN)
    found = verdicts.reviews_of([t for t in tables if t.seat_of(person.pk) and not t.one_device])
    games = _games(person, tables, found)
    return {
        "subject": person,
        "ratings": [(game_title(key), each) for key, each in selectors.ratings_of(person).items()],
        "games": games,
        "accuracies": _graph(games[::-1]),
        "being_reviewed": sum(not review.is_finished for review in found.values()),
        "opponents": _opponents(person),
        "cases": earlier_cases(person, but),
        **chat.said_by(request, ids),
        **studies.written_by(request, person),
        **history.done(request, ids),
    }


def earlier_cases(person: Person, but: Case | None = None) -> list[CaseRow]:
    """Those about them, their lines, their studies and their games."""
    own = Case.objects.filter(person=person).values("pk")
    games = Case.objects.filter(line=None, study_id="", table__seats__person=person).values("pk")
    found = Case.objects.filter(pk__in=own.union(games)).exclude(pk=but.pk if but else 0)
    return case_rows(found.order_by("-opened_at")[:_CASES_SHOWN])


def _games(person: Person, tables: Sequence[Table], found: dict[str, Review]) -> list[Game]:
    counted = RatingChange.objects.filter(table__in=[t.id for t in tables if not t.annulled])
    changes = {(each.table_id, each.seat): each for each in counted}
    games = []
    for table in tables:
        seat = own.number if (own := table.seat_of(person.pk)) else 0
        review = found.get(table.id)
        judged = reviews.judged(review) if review and review.is_finished else []
        games.append(Game(table_row(table), accuracy(judged, seat), changes.get((table.id, seat))))
    return games


def _graph(games: Sequence[Game]) -> list[dict[str, Any]]:
    """A bar for each that had enough moves, in percentages of the graph."""
    heights = [
        (game, max(2, game.accuracy.percent))
        for game in games
        if game.accuracy and game.accuracy.moves >= _LEAST_MOVES_GRAPHED
    ]
    return [
        {
            "game": game,
            "x": f"{100 * n / GAMES_SHOWN}%",
            "y": f"{100 - tall}%",
            "height": f"{tall}%",
        }
        for n, (game, tall) in enumerate(heights)
    ]


def _opponents(person: Person) -> list[Opponent]:
    """Those whom they have played most."""
    met = person.results.exclude(opponent=None).values_list("opponent")
    ranked = met.annotate(games=Count("pk"), first=Min("ended_at")).order_by("-games", "-first")
    first_met = {pk: first for pk, _games, first in ranked[:_OPPONENTS_SHOWN]}
    people = Person.objects.in_bulk(first_met)
    records = selectors.records_against(person.pk, first_met)
    return [
        Opponent(
            each := people[pk], person_name(each), records[pk], not (at - each.date_joined).days
        )
        for pk, at in first_met.items()
    ]

"""A person's latest games, and how accurately they played those that have been reviewed."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import games
from icehouse.people.models import Person
from icehouse.study import reviewer, reviews
from icehouse.study.accuracy import Accuracy, accuracy
from icehouse.study.models import Review
from icehouse.study.movers import changed_hands, movers
from icehouse.study.sources import find_source
from icehouse.tables.models import Table
from icehouse.tables.selectors import PLAYED, find_table

#: No older game is read, so a page costs the same however many there are.
LATEST_GAMES = 50
#: Others wait while they are reviewed.
REVIEWS_AT_ONCE = 5
#: A person's own. Fewer say nothing of their play.
_LEAST_MOVES = 5


class Played(NamedTuple):
    table_id: str
    game: str
    ended_at: datetime
    accuracy: Accuracy


@dataclass(frozen=True)
class History:
    """Each list has the latest game first."""

    played: list[Played]
    #: By their tables' ids.
    in_the_queue: list[str]
    unreviewed: list[str]


def history_of(person: Person) -> History:
    seats = _latest_seats(person)
    reviewable = {game.key for game in games.all_games() if reviews.suits(game)}
    tables = [
        table
        for table in Table.objects.filter(PLAYED, pk__in=seats)
        .only("game", "ended_at", "turns", "opening", "annulled", "one_device")
        .order_by("-ended_at")[:LATEST_GAMES]
        if table.game in reviewable and not (table.annulled or table.one_device)
    ]
    stored = {each.source_id: each for each in Review.objects.filter(table__in=tables)}
    shared = changed_hands(stored)
    found = History([], [], [])
    for table in tables:
        review = stored.get(table.id)
        if review and review.is_finished:
            judged = reviews.judged(review)
            if table.id in shared:
                made_by = movers(find_table(table.id))
                judged = [each for each in judged if made_by.get(each.ply) == person]
            own = accuracy(judged, seats[table.id])
            if own and own.moves >= _LEAST_MOVES and table.ended_at:
                found.played.append(Played(table.id, table.game, table.ended_at, own))
        elif review and reviewer.progress(review):
            found.in_the_queue.append(table.id)
        elif 2 * _LEAST_MOVES <= table.turns - table.opening <= reviews.MOST_MOVES:
            found.unreviewed.append(table.id)
    return found


def review_latest(person: Person) -> None:
    """Queue a few of those that have no review, unless some still wait."""
    found = history_of(person)
    for table_id in [] if found.in_the_queue else found.unreviewed[:REVIEWS_AT_ONCE]:
        if not reviews.objection(source := find_source(table_id)):
            reviewer.request_review(source)


def _latest_seats(person: Person) -> dict[str, int]:
    """By table, with those that the person handed over."""
    found: dict[str, int] = {}
    for seats in (person.former_seats, person.seats):
        ended = seats.filter(ended_at__isnull=False).order_by("-ended_at")
        found.update(ended.values_list("table", "number")[:LATEST_GAMES])
    return found

"""Reading people's records. Each function makes a fixed number of queries, all by index."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Missing
from icehouse.people.models import Person
from icehouse.rivals.models import Block, Meeting, Outcome, Rating
from icehouse.tables.models import Table
from icehouse.tables.selectors import running_table_ids

GRAPHED_GAMES = 100
_LATEST_MEETINGS = 200
_RUNNING_SHOWN = 20


class Record(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @staticmethod
    def of(counted: Counter[str]) -> "Record":
        return Record(*(counted[outcome] for outcome in Outcome.values))


def find_person(public_id: str) -> Person:
    """Raises `Missing`. A guest who has joined an account is found as that account."""
    people = Person.objects.select_related("heir").filter(public_id=public_id)
    found = people.first() if re.fullmatch(r"\w+", public_id, re.ASCII) else None
    if not found or not (person := found.heir or found).is_active:
        raise Missing(_("There is nobody at this address."))
    return person


def ratings_of(person: Person) -> dict[str, Rating]:
    return {rating.game: rating for rating in person.ratings.all()}


def rating_history(rating: Rating) -> list[float]:
    """Where it stood before its latest games, and after each."""
    latest = list(rating.changes.order_by("-pk").values_list("before", "after")[:GRAPHED_GAMES])
    return [latest[-1][0], *(after for _before, after in reversed(latest))] if latest else []


def records_against(person_id: int, opponent_ids: Collection[int]) -> dict[int, Record]:
    met = Meeting.objects.filter(person=person_id, opponent__in=opponent_ids)
    counted: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for opponent, outcome, count in met.values_list("opponent", "outcome").annotate(Count("pk")):
        counted[opponent][outcome] = count
    return {opponent: Record.of(counted[opponent]) for opponent in opponent_ids}


def records_by_game(person: Person) -> dict[tuple[str, bool], Record]:
    """By game, and by whether it was against the computer alone."""
    totals = person.results.values_list("game", "is_against_bots", "outcome").annotate(Count("pk"))
    counted: defaultdict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for game, is_against_bots, outcome, count in totals:
        counted[game, is_against_bots][outcome] = count
    return {key: Record.of(each) for key, each in counted.items()}


def recent_opponents(person: Person, most: int) -> list[Person]:
    """The latest first, and none whom the person has blocked."""
    latest = person.meetings.order_by("-ended_at").values_list("opponent", flat=True)
    ids = list(dict.fromkeys(latest[:_LATEST_MEETINGS]))
    people = Person.objects.filter(is_active=True).exclude(pk__in=person.blocks.values("blocked"))
    found = people.in_bulk(ids)
    return [found[pk] for pk in ids if pk in found][:most]


def last_table(person_id: int, opponent_id: int, game: str = "") -> Table | None:
    met = Meeting.objects.filter(person=person_id, opponent=opponent_id).select_related("table")
    last = (met.filter(table__game=game) if game else met).order_by("-ended_at").first()
    return last.table if last else None


def finished_games(person: Person, viewer: Person | None, first: int, count: int) -> list[Table]:
    """The latest first. An unlisted table is shown only to those who sat at it."""
    results = person.results.order_by("-ended_at").values_list("ended_at", "table_id")
    found = set((results if viewer == person else results.filter(listed=True))[: first + count])
    if viewer and viewer != person:
        met = person.meetings.filter(opponent=viewer).order_by("-ended_at")
        found.update(met.values_list("ended_at", "table_id")[: first + count])
    return _tables([table_id for _at, table_id in sorted(found, reverse=True)[first:][:count]])


def running_games(person: Person, viewer: Person | None) -> list[Table]:
    tables = _tables(running_table_ids(person, 5 * _RUNNING_SHOWN))
    seen = [
        table for table in tables if table.listed or table.seat_of(viewer.pk if viewer else None)
    ]
    return [table for table in seen if not table.one_device][:_RUNNING_SHOWN]


def blocked_by(person_id: int | None) -> frozenset[int]:
    return frozenset(Block.objects.filter(person=person_id).values_list("blocked", flat=True))


def estranged(person: Person) -> set[int]:
    """Those whom a person has blocked, and those who have blocked them."""
    blocks = Block.objects.filter(Q(person=person) | Q(blocked=person))
    return {each for pair in blocks.values_list("person", "blocked") for each in pair} - {person.pk}


def _tables(table_ids: Sequence[str]) -> list[Table]:
    found = Table.objects.prefetch_related("seats").in_bulk(table_ids)
    return [found[table_id] for table_id in table_ids]

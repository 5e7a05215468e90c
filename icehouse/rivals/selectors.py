"""Reading people's records. Each function makes a fixed number of queries, all by index."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Missing
from icehouse.people.models import Person
from icehouse.rivals.models import Block, Outcome, Rating, Result
from icehouse.tables.models import Table
from icehouse.tables.namesakes import show_apart
from icehouse.tables.selectors import running_table_ids

GRAPHED_GAMES = 100
_LATEST_MEETINGS = 200
_RUNNING_SHOWN = 20

_Key = TypeVar("_Key")


class WinLoss(NamedTuple):
    """A person's record, in the order of `Outcome`."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return sum(self)


def find_person(public_id: str) -> Person:
    """Raises `Missing`. A guest who has joined an account is found as that account."""
    people = Person.objects.select_related("heir").filter(public_id=public_id)
    found = people.first() if re.fullmatch(r"\w+", public_id, re.ASCII) else None
    if not found or not (person := found.heir or found).is_active:
        raise Missing(_("There is nobody at this address."))
    return person


def ratings_of(person: Person) -> dict[str, Rating]:
    return {rating.game: rating for rating in person.ratings.earned()}


def rating_history(rating: Rating) -> list[float]:
    """Where it stood before its latest games, and after each."""
    latest = _latest_changes(rating, min(rating.games, GRAPHED_GAMES))
    return [latest[-1][0], *(after for _before, after in reversed(latest))] if latest else []


def _latest_changes(rating: Rating, most: int) -> list[tuple[float, float]]:
    """One that has more games than changes went on from a guest's."""
    counted = rating.changes.filter(table__annulled=False).order_by("-pk")
    latest = list(counted.values_list("before", "after")[:most])
    if missing := most - len(latest):
        guests = Rating.objects.earned().filter(heir=rating).order_by("merged_at", "pk")
        latest += _latest_changes(guest, missing) if (guest := guests.first()) else []
    return latest


def records_against(person_id: int, opponent_ids: Collection[int]) -> dict[int, WinLoss]:
    met = Result.objects.filter(person=person_id, opponent__in=opponent_ids)
    totals = met.values_list("opponent", "head_to_head").annotate(Count("pk"))
    found: dict[int, WinLoss] = _records(totals)
    return {opponent: found.get(opponent, WinLoss()) for opponent in opponent_ids}


def records_by_game(person: Person) -> dict[tuple[str, bool], WinLoss]:
    """By game, and by whether it was against the computer alone."""
    groups = person.results.values_list("game", "is_against_bots", "outcome")
    totals = groups.annotate(Count("table", distinct=True))
    return _records(((game, alone), outcome, count) for game, alone, outcome, count in totals)


def records_by_level(person_id: int) -> dict[tuple[str, str], WinLoss]:
    """By game and the computer's level."""
    on_ladders = Result.objects.filter(person=person_id, level__gt="")
    totals = on_ladders.values_list("level", "game", "outcome").annotate(Count("pk"))
    return _records(((game, level), outcome, count) for level, game, outcome, count in totals)


def recent_opponents(person: Person, most: int) -> list[Person]:
    """The latest first, and none whom the person has blocked. They are for showing only."""
    met = person.results.filter(opponent__isnull=False)
    latest = met.order_by("-ended_at").values_list("opponent", flat=True)
    ids = list(dict.fromkeys(latest[:_LATEST_MEETINGS]))
    people = Person.objects.filter(is_active=True).exclude(pk__in=person.blocks.values("blocked"))
    found = people.in_bulk(ids)
    show_apart(found.values())
    return [found[pk] for pk in ids if pk in found][:most]


def last_table(person_id: int, opponent_id: int, game: str = "") -> Table | None:
    met = Result.objects.filter(person=person_id, opponent=opponent_id).select_related("table")
    last = (met.filter(table__game=game) if game else met).order_by("-ended_at").first()
    return last.table if last else None


def finished_games(person: Person, viewer: Person | None, first: int, count: int) -> list[Table]:
    """The latest first. An unlisted table is shown only to those who sat at it."""
    results = person.results.order_by("-ended_at").values_list("ended_at", "table_id").distinct()
    found = set((results if viewer == person else results.filter(listed=True))[: first + count])
    if viewer and viewer != person:
        found.update(results.filter(opponent=viewer)[: first + count])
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


def _records(totals: Iterable[tuple[_Key, str, int]]) -> dict[_Key, WinLoss]:
    counted: defaultdict[_Key, Counter[str]] = defaultdict(Counter)
    for key, outcome, count in totals:
        counted[key][outcome] = count
    return {key: WinLoss(*(each[went] for went in Outcome.values)) for key, each in counted.items()}


def _tables(table_ids: Sequence[str]) -> list[Table]:
    found = Table.objects.prefetch_related("seats").in_bulk(table_ids)
    return [found[table_id] for table_id in table_ids]

"""Each person's record against the computer's levels, and the level to try next."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import F

from games import Game, all_games
from icehouse.people.models import Person
from icehouse.rivals.places import outcome, places
from icehouse.rivals.selectors import Record
from icehouse.study.models import BotRecord
from icehouse.tables import policy
from icehouse.tables.models import Seat, Table
from icehouse.tables.presenters.labels import bot_levels

_COUNTS = {"win": "wins", "draw": "draws", "loss": "losses"}


class Rung(NamedTuple):
    """A level, and one person's record against it."""

    level: str
    name: str
    record: Record

    @property
    def is_tried(self) -> bool:
        return any(self.record)


def rungs(person_id: int | None, game: Game[Any]) -> list[Rung]:
    """Weakest first."""
    return _rungs(game, _records(person_id))


def next_rung(climbed: Sequence[Rung]) -> Rung:
    """The one above the highest that was beaten, as far as there is one."""
    beaten = max((number for number, rung in enumerate(climbed, 1) if rung.record.wins), default=0)
    return climbed[min(beaten, len(climbed) - 1)]


def next_rungs(person_id: int | None) -> dict[str, Rung]:
    """By the key of each game."""
    records = _records(person_id)
    return {game.key: next_rung(_rungs(game, records)) for game in all_games()}


def contest(table: Table) -> tuple[Seat, str] | None:
    """Who played which level, where one person has finished a whole game against one level."""
    people = [seat for seat in table.seating.values() if not seat.bot]
    levels = {seat.bot for seat in table.seating.values() if seat.bot}
    if not policy.goes_on_record(table) or table.opening or len(people) != 1 or len(levels) != 1:
        return None
    return people[0], levels.pop()


def record(table: Table) -> None:
    if found := contest(table):
        (seat, level), position = found, table.position
        assert seat.person_id
        placed = places(position.seats, table.winners, position.left, table.last_moves)
        _add(seat.person_id, table.game, level, {_COUNTS[outcome(placed, seat.number)]: 1})


def person_merged(guest: Person, heir: Person) -> None:
    for record in BotRecord.objects.select_for_update().filter(person=guest):
        counts = {name: getattr(record, name) for name in _COUNTS.values()}
        _add(heir.pk, record.game, record.level, counts)
        record.delete()


def _add(person_id: int, game: str, level: str, counts: dict[str, int]) -> None:
    record, is_new = BotRecord.objects.get_or_create(
        counts, person_id=person_id, game=game, level=level
    )
    if not is_new:
        more = {name: F(name) + count for name, count in counts.items()}
        BotRecord.objects.filter(pk=record.pk).update(**more)


def _records(person_id: int | None) -> list[BotRecord]:
    return list(BotRecord.objects.filter(person=person_id)) if person_id else []


def _rungs(game: Game[Any], records: Iterable[BotRecord]) -> list[Rung]:
    own = {
        each.level: Record(each.wins, each.draws, each.losses)
        for each in records
        if each.game == game.key
    }
    return [Rung(level, name, own.get(level, Record())) for level, name in bot_levels(game).items()]

"""Each person's record against the computer's levels, and the level to try next."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from games import Game, all_games
from icehouse.rivals.selectors import WinLoss, records_by_level
from icehouse.tables.presenters.labels import bot_levels


class Rung(NamedTuple):
    """A level, and one person's record against it."""

    level: str
    name: str
    record: WinLoss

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


def _records(person_id: int | None) -> dict[tuple[str, str], WinLoss]:
    return records_by_level(person_id) if person_id else {}


def _rungs(game: Game[Any], records: Mapping[tuple[str, str], WinLoss]) -> list[Rung]:
    return [
        Rung(level, name, records.get((game.key, level), WinLoss()))
        for level, name in bot_levels(game).items()
    ]

"""What a person's own games teach them, for their page and the puzzles' page."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import games
from icehouse.people.models import Person
from icehouse.puzzles import mistakes
from icehouse.study.accuracy import Accuracy
from icehouse.study.history import REVIEWS_AT_ONCE, Played, history_of

#: The figure is that of so many games.
_RECENT = 5


class Trend(NamedTuple):
    """How accuracy at one game has gone."""

    title: str
    recent: Accuracy
    recent_games: int
    #: The earliest first, each with its place on a graph, in percent.
    dots: list[tuple[Played, str, str]]
    lowest: int


def overview(person: Person | None) -> dict[str, Any]:
    if person is None:
        return {}
    history, tally = history_of(person), mistakes.tally(person)
    by_game = (
        (game.title, [each for each in history.played if each.game == game.key])
        for game in games.all_games()
    )
    return {
        "trends": [_trend(title, played) for title, played in by_game if played],
        "tally": tally if any(tally) else None,
        "in_the_queue": history.in_the_queue,
        "to_review": min(len(history.unreviewed), REVIEWS_AT_ONCE),
    }


def _trend(title: str, played: Sequence[Played]) -> Trend:
    recent = [each.accuracy for each in played[:_RECENT]]
    total = Accuracy(sum(each.moves for each in recent), sum(each.sound for each in recent))
    lowest = min(50, *(each.accuracy.percent // 10 * 10 for each in played))
    dots = [
        (
            each,
            f"{100 * place / max(1, len(played) - 1):.1f}",
            f"{100 * (100 - each.accuracy.percent) / (100 - lowest):.1f}",
        )
        for place, each in enumerate(reversed(played))
    ]
    return Trend(title, total, len(recent), dots, lowest)

"""The review of a race: each runner's distance round by round, and what came of each weapon."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.safestring import SafeString

from games import Turn, Who, say
from games.phrases import Phrase, say_count
from games.races import Lap
from icehouse.board import tell
from icehouse.lib.i18n import words
from icehouse.study.sources import Source

#: Steps lost in one round. Less than this is the usual jostling.
_SETBACK = 3
_MOST_SETBACKS = 2


class Runner(NamedTuple):
    seat: int
    name: str
    #: A line on a graph of a hundred units each way, with the finish at the top.
    points: str
    #: The hits and the shots of each of the race's `weapons`.
    tally: list[tuple[int, int]]


class Moment(NamedTuple):
    ply: int
    story: SafeString


class Round(NamedTuple):
    lap: Lap
    shots: list[SafeString]


class Race(NamedTuple):
    #: The reader's own comes first.
    runners: list[Runner]
    weapons: list[str]
    moments: list[Moment]
    rounds: list[Round]
    #: By ply, a few words for its row in the move list.
    verdicts: dict[int, str]


def race(source: Source, seat: int | None) -> Race | None:
    """`None` for a game that is no race, and before its first round. It reads no secret."""
    start, turns = source.record.start, source.record.turns
    laps = start.game.race([(start.state, ()), *((t.position.state, t.events) for t in turns)])
    if len(laps) < 2:
        return None
    shots = [shot for lap in laps for shot in lap.shots]
    weapons = sorted({shot.weapon for shot in shots})
    fired = Counter((shot.seat, shot.weapon) for shot in shots)
    hits = Counter((shot.seat, shot.weapon) for shot in shots if shot.is_hit)
    runners = [
        Runner(
            number,
            source.name(number),
            _points(laps, number),
            [(hits[number, weapon], fired[number, weapon]) for weapon in weapons],
        )
        for number in sorted(laps[0].to_go, key=lambda number: number != seat)
    ]
    verdicts: dict[int, list[str]] = {}
    for shot in shots:
        said = words(shot.verdict, source.names(shot.ply))
        verdicts.setdefault(_summed_up_at(turns, shot.ply), []).append(said)
    moments = sorted([*_setbacks(laps), _lead(laps)], key=lambda moment: moment[0])
    return Race(
        runners,
        [words(weapon) for weapon in weapons],
        [Moment(ply, tell(phrase, source.name)) for ply, phrase in moments],
        [
            Round(lap, [tell(shot.verdict, source.names(shot.ply)) for shot in lap.shots])
            for lap in laps[1:]
        ],
        {ply: " · ".join(said) for ply, said in verdicts.items()},
    )


def _summed_up_at(turns: Sequence[Turn], ply: int) -> int:
    """The move list shows a round in the row of its last turn."""
    while ply < len(turns) and not turns[ply].position.game.begins_round(turns[ply].events):
        ply += 1
    return ply


def _points(laps: Sequence[Lap], seat: int) -> str:
    furthest = max(1, *(steps for lap in laps for steps in lap.to_go.values()))
    return " ".join(
        f"{100 * place / (len(laps) - 1):.1f},{100 * lap.to_go[seat] / furthest:.1f}"
        for place, lap in enumerate(laps)
        if seat in lap.to_go
    )


def _leader(lap: Lap) -> int | None:
    nearest = min(lap.to_go.values())
    first, *others = (seat for seat, steps in lap.to_go.items() if steps == nearest)
    return None if others else first


def _lead(laps: Sequence[Lap]) -> tuple[int, Phrase]:
    """Since when the last round's leader has been ahead."""
    since, leader = laps[-1], _leader(laps[-1])
    if leader is None:
        return since.ply, say("Round {round}: nobody is ahead.", round=since.number)
    for lap in laps[:0:-1]:
        if _leader(lap) != leader:
            break
        since = lap
    phrase = say("Round {round}: {who} takes the lead.", round=since.number, who=Who(leader))
    return since.ply, phrase


def _setbacks(laps: Sequence[Lap]) -> Iterator[tuple[int, Phrase]]:
    """The worst few, and of equals the latest."""
    losses = [
        (steps - before.to_go[seat], lap.ply, lap.number, seat)
        for before, lap in pairwise(laps)
        for seat, steps in lap.to_go.items()
    ]
    for lost, ply, number, seat in sorted(losses, reverse=True)[:_MOST_SETBACKS]:
        if lost >= _SETBACK:
            phrase = say_count(
                "Round {round}: {who} is set back {count} step.",
                "Round {round}: {who} is set back {count} steps.",
                lost,
                round=number,
                who=Who(seat),
            )
            yield ply, phrase

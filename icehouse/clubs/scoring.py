"""Standings, as a pure function of the games. Entrants go by their numbers."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

#: `draw` covers a shared win too. `none` is a double forfeit, or a game that was called off.
Verdict = Literal["first", "second", "draw", "none"]

_POINTS: dict[Verdict, tuple[float, float]] = {
    "first": (1, 0),
    "second": (0, 1),
    "draw": (0.5, 0.5),
    "none": (0, 0),
}


class Bout(NamedTuple):
    """A pairing. With no `second` it is a bye, and with no `verdict` it is still being played."""

    first: int
    second: int | None
    verdict: Verdict | None
    pips: tuple[int, int] = (0, 0)

    def points_of(self, entrant: int) -> float:
        return _POINTS[self.verdict or "none"][entrant != self.first]


class Standing(NamedTuple):
    entrant: int
    rank: int
    points: float
    #: In a Swiss the opponents' points, and in a round robin those weighted by the result.
    strength: float
    pips: int
    wins: int


def standings(entrants: Sequence[int], bouts: Iterable[Bout], *, is_swiss: bool) -> list[Standing]:
    """Best first: by points, strength, pips and wins. Those level on all four share a rank."""
    played: dict[int, list[tuple[Bout, int | None]]] = {entrant: [] for entrant in entrants}
    for bout in bouts:
        played[bout.first].append((bout, bout.second))
        if bout.second is not None:
            played[bout.second].append((bout, bout.first))
    points = {e: sum(bout.points_of(e) for bout, _other in played[e]) for e in entrants}

    def measures(entrant: int) -> tuple[float, float, int, int]:
        met = [
            (bout, other) for bout, other in played[entrant] if other is not None and bout.verdict
        ]
        return (
            points[entrant],
            sum(
                points[other] * (1 if is_swiss else bout.points_of(entrant)) for bout, other in met
            ),
            sum(bout.pips[entrant != bout.first] for bout, _other in met),
            sum(bout.points_of(entrant) == 1 for bout, _other in met),
        )

    measured = {entrant: measures(entrant) for entrant in entrants}
    order = sorted(entrants, key=measured.__getitem__, reverse=True)
    ranks: dict[tuple[float, float, int, int], int] = {}
    return [
        Standing(entrant, ranks.setdefault(measured[entrant], place), *measured[entrant])
        for place, entrant in enumerate(order, 1)
    ]

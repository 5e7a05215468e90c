"""Standings, as a pure function of the games. Entrants go by their numbers."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

#: `draw` covers a shared win too. `none` is a double forfeit, or a game that was called off.
Verdict = Literal["first", "second", "draw", "none"]

_POINTS: dict[Verdict, tuple[float, float]] = {
    "first": (1, 0),
    "second": (0, 1),
    "draw": (0.5, 0.5),
    "none": (0, 0),
}


class TieBreak(Enum):
    """The system by which the first tie-break is counted."""

    SONNEBORN_BERGER = auto()
    BUCHHOLZ = auto()
    #: A bye or a missed round adds nothing, and a forfeit counts as a game.
    PLAIN_BUCHHOLZ = auto()


class ScoredPairing(NamedTuple):
    """A pairing as the standings count it. A bye has no `second`; a game in play, no `verdict`."""

    first: int
    second: int | None
    verdict: Verdict | None
    pips: tuple[int, int] = (0, 0)
    round: int = 1
    #: Those who forfeited it.
    absent: tuple[int, ...] = ()

    @property
    def is_played(self) -> bool:
        """Whether it was a game, and not a bye, a forfeit or called off."""
        return self.second is not None and not self.absent and self.verdict != "none"

    def points_of(self, entrant: int) -> float:
        return _POINTS[self.verdict or "none"][entrant != self.first]


class Placing(NamedTuple):
    """An entrant's row in the standings."""

    entrant: int
    rank: int
    points: float
    #: In a Swiss the opponents' points, and in a round robin those weighted by the result.
    tie_break: float
    pips: int
    wins: int


#: Each entrant's pairings, with the opponent in each.
_Cards = dict[int, list[tuple[ScoredPairing, int | None]]]


def standings(
    entrants: Sequence[int], pairings: Iterable[ScoredPairing], system: TieBreak
) -> list[Placing]:
    """Rank the entrants by points, tie-break, pips and wins. Those level on all share a rank."""
    played: _Cards = {entrant: [] for entrant in entrants}
    for pairing in pairings:
        played[pairing.first].append((pairing, pairing.second))
        if pairing.second is not None:
            played[pairing.second].append((pairing, pairing.first))
    points = {e: sum(pairing.points_of(e) for pairing, _other in played[e]) for e in entrants}
    tie_breaks = (
        _buchholz(played, points)
        if system == TieBreak.BUCHHOLZ
        else _opponents_points(played, points, is_weighted=system == TieBreak.SONNEBORN_BERGER)
    )

    def measures(entrant: int) -> tuple[float, float, int, int]:
        met = [
            (pairing, other)
            for pairing, other in played[entrant]
            if other is not None and pairing.verdict
        ]
        return (
            points[entrant],
            tie_breaks[entrant],
            sum(pairing.pips[entrant != pairing.first] for pairing, _other in met),
            sum(pairing.points_of(entrant) == 1 for pairing, _other in met),
        )

    measured = {entrant: measures(entrant) for entrant in entrants}
    order = sorted(entrants, key=measured.__getitem__, reverse=True)
    ranks: dict[tuple[float, float, int, int], int] = {}
    return [
        Placing(entrant, ranks.setdefault(measured[entrant], place), *measured[entrant])
        for place, entrant in enumerate(order, 1)
    ]


def _opponents_points(
    played: _Cards, points: dict[int, float], *, is_weighted: bool
) -> dict[int, float]:
    return {
        entrant: sum(
            points[other] * (pairing.points_of(entrant) if is_weighted else 1)
            for pairing, other in card
            if other is not None and pairing.verdict
        )
        for entrant, card in played.items()
    }


def _buchholz(played: _Cards, points: dict[int, float]) -> dict[int, float]:
    """The opponents' points, with unplayed rounds as in article 16 of FIDE's C.07.

    To their opponents, the rounds that someone was not paired in after they last came are draws.
    To themselves, an unplayed round is a game against their own score: at most the opponent's
    for a forfeit, and otherwise at most half the rounds.
    """
    rounds = max((pairing.round for card in played.values() for pairing, _other in card), default=0)
    adjusted = {}
    for entrant, card in played.items():
        last = max(
            (pairing.round for pairing, _other in card if entrant not in pairing.absent), default=0
        )
        missed = rounds - last - sum(pairing.round > last for pairing, _other in card)
        adjusted[entrant] = points[entrant] + missed / 2

    def tie_break(entrant: int) -> float:
        own = points[entrant]
        games = [(pairing, other) for pairing, other in played[entrant] if other is not None]
        return (rounds - len(games)) * min(own, rounds / 2) + sum(
            adjusted[other] if pairing.is_played else min(own, adjusted[other])
            for pairing, other in games
            if pairing.verdict
        )

    return {entrant: tie_break(entrant) for entrant in played}

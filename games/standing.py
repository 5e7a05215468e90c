"""Who leads a game, by how much, and what will end it."""

from collections.abc import Sequence
from typing import NamedTuple

from games.phrases import Phrase, Who, say, say_count


class Gauge(NamedTuple):
    """How far a seat has come: `value` out of `target`, where the game has one."""

    seat: int
    value: int
    target: int | None
    label: Phrase


class Standing(NamedTuple):
    """Who is ahead, with each seat's gauge, and what will end the game.

    `leaders` is empty while all are level. `lead` says the same in words.
    """

    leaders: tuple[int, ...]
    lead: Phrase
    gauges: tuple[Gauge, ...]
    ending: Phrase | None = None


def ranked(gauges: Sequence[Gauge], ending: Phrase | None = None) -> Standing:
    """The standing in which the highest gauge leads.

    >>> standing = ranked([Gauge(1, 2, None, say("2")), Gauge(2, 5, None, say("5"))])
    >>> standing.leaders, str(standing.lead)
    ((2,), 'Blue leads by 3')
    """
    best = max(gauge.value for gauge in gauges)
    leaders = tuple(gauge.seat for gauge in gauges if gauge.value == best)
    behind = [gauge.value for gauge in gauges if gauge.value < best]
    if not behind:
        return Standing((), say("Nobody leads"), tuple(gauges), ending)
    *others, last = map(Who, leaders)
    margin = best - max(behind)
    if others:
        lead = say("{who} and {last} lead by {margin}", who=(*others,), last=last, margin=margin)
    else:
        lead = say("{who} leads by {margin}", who=last, margin=margin)
    return Standing(leaders, lead, tuple(gauges), ending)


def by_points(scores: Sequence[int]) -> Standing:
    """The standing of a game that says nothing but its scores."""
    return ranked(
        [
            Gauge(seat, score, None, say_count("{count} point", "{count} points", score))
            for seat, score in enumerate(scores, 1)
        ]
    )

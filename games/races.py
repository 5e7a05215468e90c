"""What can be known of a race whose moves cannot be judged: who was where, and what hit."""

from collections.abc import Mapping
from typing import NamedTuple

from games.phrases import Phrase


class Shot(NamedTuple):
    """A weapon that was carried out in turn `ply`, and a few words on what came of it."""

    ply: int
    seat: int
    weapon: Phrase
    is_hit: bool
    verdict: Phrase


class Lap(NamedTuple):
    """One round, as it stood after turn `ply`. Number 0 is the start."""

    number: int
    ply: int
    #: The steps that are left, for each seat that is still in the race.
    to_go: Mapping[int, int]
    shots: tuple[Shot, ...] = ()

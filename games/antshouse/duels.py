"""Rock, paper, scissors, among any number of seats."""

from collections.abc import Mapping
from typing import Literal

Throw = Literal["rock", "paper", "scissors"]

BEATS: dict[Throw, Throw] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
THROWS: dict[str, Throw] = {throw: throw for throw in BEATS}


def survivors(throws: Mapping[int, Throw]) -> tuple[int, ...]:
    """The seats still in a duel after these throws.

    >>> survivors({1: "rock", 2: "paper", 3: "paper"})
    (2, 3)
    >>> survivors({1: "rock", 2: "paper", 3: "scissors"})
    (1, 2, 3)
    """
    shown = set(throws.values())
    beaten = {BEATS[throw] for throw in shown} if len(shown) == 2 else set()
    return tuple(seat for seat, throw in sorted(throws.items()) if throw not in beaten)

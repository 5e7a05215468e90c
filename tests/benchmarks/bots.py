"""Plays each level of Antshouse against the one below, in every variant.

python -m tests.benchmarks.bots [LEVEL ...] [--seats N] [--games N] [--seed N]

No bot is cut short and everything is seeded, so the scores are the same on every machine.
"""

import argparse
import time
from collections import Counter
from itertools import pairwise, product
from math import sqrt
from statistics import NormalDist

from games import Position, game
from games.bots import LEVELS
from games.bots.duel import duel, player

ANTSHOUSE = game("antshouse")
BELOW = {level: lower for lower, level in pairwise(LEVELS)}


def interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws only narrow the true one, so this errs on the wide side."""
    spread = NormalDist().inv_cdf(0.975) ** 2 / games
    margin = sqrt(spread * score * (1 - score) + spread**2 / 4)
    return (score + spread / 2 - margin) / (1 + spread), (score + spread / 2 + margin) / (
        1 + spread
    )


def measure(start: Position, level: str, games: int, seed: int) -> str:
    """A level's score against the one below, with its interval and what a game cost."""
    upper, lower = (
        player(ANTSHOUSE, each, lambda: lambda: False) for each in (level, BELOW[level])
    )
    began = time.process_time()
    tally = Counter(duel(start, (upper, lower), games, seed))
    seconds = (time.process_time() - began) / games
    score = (tally[0] + tally[None] / 2) / games
    low, high = interval(score, games)
    return (
        f"{score:6.1%} ({100 * low:.0f}-{100 * high:.0f})"
        f"  won {tally[0]}, drew {tally[None]}, lost {tally[1]}  {seconds:.2f} s a game"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the Antshouse bots.")
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=", ".join(BELOW))
    parser.add_argument("--seats", type=int, choices=(2, 4), action="append")
    parser.add_argument("--games", type=int, default=100, help="in each variant (default: 100)")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if not BELOW.keys() >= set(args.levels) or args.games < 1:
        parser.error(f"it takes at least one game, and the levels are {', '.join(BELOW)}")

    options = {option.key: list(dict(option.values)) for option in ANTSHOUSE.options}
    for level, seats, *values in product(
        args.levels or BELOW, args.seats or (2, 4), *options.values()
    ):
        start = Position.start(ANTSHOUSE, seats, **dict(zip(options, values, strict=True)))
        variant = "".join(f"{value:<9}" for value in values)
        print(
            f"{level:<7}{seats}  {variant}{measure(start, level, args.games, args.seed)}",
            flush=True,
        )


if __name__ == "__main__":
    main()

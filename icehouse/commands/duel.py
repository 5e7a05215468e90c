"""`icehouse duel`: plays two bot levels against each other, and counts their wins."""

import argparse
import json
import math
import sys
import time
from collections import Counter
from random import Random

from tqdm import tqdm

from games import BadSetup, Position, all_games, game
from games.bots import TimeUp
from games.bots.duel import Budget, Player, Reminded, ask, duel, levels, player
from icehouse.commands._terminal import command, progress_interval


@command
def main(argv: list[str]) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    args = parser.parse_args(argv)
    names = (args.first, args.second)
    stopwatch = _Stopwatch()
    try:
        start = Position.start(game(args.game), args.seats, **dict(args.option))
        first, second = (player(start.game, name, _cpu_time(args.think)) for name in names)
    except BadSetup as error:
        parser.error(str(error))

    winners = duel(start, (stopwatch.timed(first), stopwatch.timed(second)), args.games, args.seed)
    tally: Counter[int | None] = Counter()
    title = " v ".join(names)
    with tqdm(
        desc=title, total=args.games, unit="game", mininterval=progress_interval()
    ) as progress:
        for winner in winners:
            tally[winner] += 1
            progress.set_postfix_str(f"{tally[0]}-{tally[1]}, {tally[None]} drawn", refresh=False)
            progress.update()

    if args.json:
        wins, slowest = [tally[0], tally[1]], round(stopwatch.slowest, 4)
        print(json.dumps({"wins": wins, "draws": tally[None], "slowest_move_s": slowest}))
    else:
        for side, name in enumerate(names):
            share = (tally[side] + tally[None] / 2) / args.games
            print(f"{name:<10} won {tally[side]} of {args.games}, and scored {share:.1%}")
        print(f"Draws: {tally[None]}. Slowest move: {stopwatch.slowest:.2f} s.")
    return 0


class _Stopwatch:
    """Remembers the longest that any player kept the other waiting."""

    slowest = 0.0

    def timed(self, choose: Player) -> Player:
        def timed_choice(position: Position, seat: int, rng: Random, fixed: str | None) -> str:
            began = time.perf_counter()
            move = ask(choose, position, seat, rng, fixed)
            self.slowest = max(self.slowest, time.perf_counter() - began)
            return move

        return Reminded(timed_choice)


def _cpu_time(seconds: float) -> Budget:
    """Counted on the processor, so that a busy machine makes a duel longer but no different."""

    def budget() -> TimeUp:
        deadline = time.process_time() + seconds
        return lambda: time.process_time() >= deadline

    return budget


def _parser() -> argparse.ArgumentParser:
    keys = [each.key for each in all_games()]
    names = dict.fromkeys(level for each in all_games() for level in levels(each))
    parser = argparse.ArgumentParser(
        prog="icehouse duel",
        description="Play two bot levels against each other, swapping seats after each game.",
        epilog="A draw, or a win that the two levels share, scores a half.",
    )
    add = parser.add_argument
    add("game", metavar="GAME", type=str.lower, choices=keys, help=", ".join(keys))
    add("first", metavar="LEVEL", type=str.lower, help=", ".join(names))
    add("second", metavar="LEVEL", type=str.lower, help="its opponent")
    add("--games", metavar="N", type=_count, default=10, help="how many to play (default: 10)")
    add("--seed", metavar="N", type=int, default=0, help="for the players' choices (default: 0)")
    add(
        "--think",
        metavar="SECONDS",
        type=_seconds,
        default=2.0,
        help="processor time for a move (default: 2)",
    )
    add("--seats", metavar="N", type=_count, help="the levels take every other seat")
    add(
        "--option",
        metavar="KEY=VALUE",
        type=_option,
        action="append",
        default=[],
        help="a variant of the game; may be repeated",
    )
    add("--json", action="store_true", help="print the result as JSON")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0, such as 0.2")


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.lower().partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form KEY=VALUE")
    if key not in {option.key for each in all_games() for option in each.options}:
        raise argparse.ArgumentTypeError(f"no game has an option {key!r}")
    return key, value


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

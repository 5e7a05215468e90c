"""`icehouse mine`: finds puzzles in self-play, and prints one to a line."""

import argparse
import sys
from random import Random

from tqdm import tqdm

from games import all_games, game
from games.bots import can_analyse, ladder
from icehouse.commands._terminal import at_least, command, progress_interval
from icehouse.puzzles.mining import Miner
from icehouse.puzzles.proofs import Standard
from icehouse.puzzles.puzzle import MOST_MOVES


@command
def main(argv: list[str]) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    args = parser.parse_args(argv)
    # The top level thinks until its time is up, and here there is no clock.
    if args.level not in (levels := ladder(game(args.game))[:-1]):
        parser.error(f"--level must be one of: {', '.join(levels)}")
    standard = Standard(args.margin, args.depth)
    miner = Miner(game(args.game), args.level, standard, dict(enumerate(args.count, 1)))
    with tqdm(total=sum(args.count), unit="puzzle", mininterval=progress_interval()) as progress:
        for number in range(args.games):
            if not miner.wanted:
                break
            for puzzle in miner.search_game(Random(f"{args.seed} {number}")):
                print(puzzle.write(), flush=True)
                progress.update()
            progress.set_postfix(games=number + 1, refresh=False)
    if miner.wanted:
        missing = " ".join(str(miner.wanted[length + 1]) for length in range(MOST_MOVES))
        advice = "Raise --games, or lower --margin."
        print(f"Still wanted after {args.games} games: {missing}. {advice}", file=sys.stderr)
    return 1 if miner.wanted else 0


def _parser() -> argparse.ArgumentParser:
    keys = [each.key for each in all_games() if can_analyse(each)]
    parser = argparse.ArgumentParser(
        prog="icehouse mine",
        description="Find puzzles in games that the engine plays against itself.",
        epilog="Each is printed as a line of JSON. The same flags give the same puzzles.",
    )
    add = parser.add_argument
    add("game", metavar="GAME", type=str.lower, choices=keys, help=", ".join(keys))
    add(
        "--count",
        metavar="N",
        nargs=MOST_MOVES,
        type=at_least(0),
        default=[4, 4, 2],
        help="how many of one, two and three moves (default: 4 4 2)",
    )
    add("--level", default="steady", help="the bot that plays the games (default: steady)")
    add("--seed", metavar="N", type=int, default=0, help="for the games (default: 0)")
    for flag, least, default, meaning in (
        ("--margin", 1, 2, "the pips by which a good first move beats all others"),
        ("--depth", 2, 3, "the turns that a proof looks ahead"),
        ("--games", 1, 10_000, "give up after so many"),
    ):
        words = f"{meaning} (default: {default})"
        add(flag, metavar="N", type=at_least(least), default=default, help=words)
    return parser

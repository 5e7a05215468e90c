"""This checkout's bots against those of another, such as a release. Compile both engines first.

    python -m tests.benchmarks.checkouts match PATH GAME [--games N] [--seconds S] [--seed N]
    python -m tests.benchmarks.checkouts same PATH GAME [--games N]

Each side thinks in a process of its own, one at a time, and is metered by its processor time.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

from games import game
from games.bots import ladder
from games.bots.levels import Level
from tests.benchmarks.selfplay import KEYS, engine, match, opening, play, told

HERE = Path(__file__).parents[2]
#: It uses only what every release has. A program's own folder comes first on its path.
THINKER = """
import json, sys, time
from dataclasses import replace
from random import Random
import games
from games.bots import choose_move, is_compiled

print(json.dumps([games.__file__, is_compiled()]), flush=True)
for line in sys.stdin:
    key, dumped, level, seed, seconds, polls = json.loads(line)
    rules = games.game(key)
    position = replace(games.Position.start(rules), state=rules.load(dumped))
    seat, asked = position.awaited[0], iter(range(polls))
    position.menu(seat)
    began = time.process_time()
    time_up = lambda: next(asked, None) is None or time.process_time() - began >= seconds
    move = choose_move(position, seat, level, Random(seed), time_up)
    print(json.dumps([move, time.process_time() - began]), flush=True)
"""
ENDLESS = 10**9


class Checkout:
    """The bots of one folder. Its process ends when this one does."""

    def __init__(self, folder: Path, key: str) -> None:
        self._key, pipe = key, subprocess.PIPE
        self._process = subprocess.Popen(
            [sys.executable, "-c", THINKER], cwd=folder, stdin=pipe, stdout=pipe, text=True
        )
        self.times: list[float] = []
        source, is_compiled = json.loads(self._process.stdout.readline())
        if Path(source).resolve().parents[1] != folder.resolve():
            sys.exit(f"{folder} is not a checkout.")
        print(f"{folder}: {'compiled' if is_compiled else 'not compiled'}", flush=True)

    def move(
        self, state: Any, level: str, seed: float, seconds: float = ENDLESS, polls: int = ENDLESS
    ) -> str:
        question = [self._key, game(self._key).dump(state), level, seed, seconds, polls]
        print(json.dumps(question), file=self._process.stdin, flush=True)
        move, took = json.loads(self._process.stdout.readline())
        self.times.append(took)
        return move


def contest(ours: Checkout, theirs: Checkout, asked: argparse.Namespace) -> None:
    """`expert` against `expert`, with the score so far after every ten games."""
    players = [
        lambda state, rng, side=side: side.move(state, "expert", rng.random(), asked.seconds)
        for side in (ours, theirs)
    ]
    tally: Counter[int] = Counter()
    for played in range(0, asked.games, 10):
        games = min(10, asked.games - played)
        tally += match(asked.game, *players, games, f"{asked.seed}/{played}")
        print(f"{tally.total()} games: {told(tally)}", flush=True)
    print(f"Seconds a move: {mean(ours.times):.4f} here, {mean(theirs.times):.4f} there")


def same(ours: Checkout, theirs: Checkout, asked: argparse.Namespace) -> None:
    """How often each level picks the same move, on five positions from each game."""
    key, states = asked.game, []
    for number in range(asked.games):
        seed = f"{asked.seed}/{number}"
        played = play(key, [engine(key, Level(3000))] * 2, Random(seed), opening(key, seed))
        states += Random(seed).sample(played[:-1], 5)
    for level in ladder(game(key)):
        # `expert` has no limit of its own, and polls of the clock count nodes.
        polls = 200 if level == "expert" else ENDLESS
        agreed = sum(
            ours.move(state, level, seed, polls=polls)
            == theirs.move(state, level, seed, polls=polls)
            for seed, state in enumerate(states)
        )
        print(f"{level}: {agreed} of {len(states)} the same", flush=True)


if __name__ == "__main__":
    measures = {"match": contest, "same": same}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("path", type=Path, help="the other checkout")
    parser.add_argument("game", choices=KEYS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.05, help="for match: a move's time")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if asked.games < 1 or not (asked.path / "games").is_dir():
        parser.error("give the path of a checkout, and at least one game")
    sides = Checkout(HERE, asked.game), Checkout(asked.path, asked.game)
    measures[asked.measure](*sides, asked)

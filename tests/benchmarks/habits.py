"""What each of the engine's habits is worth: the engine against itself without that one.

python -m tests.benchmarks.habits GAME [HABIT ...] [--games N] [--nodes N]
"""

import argparse

from games import game
from games.bots.levels import Level
from games.engine.node import INFINITY
from games.engine.weights import blank
from tests.benchmarks.selfplay import KEYS, engine, match, told


def without(key):
    return {
        "evaluation": {"weights": blank(game(key).bot().habits.weights)},
        "exchanges": {"exchange": 0},
        "pruning": {"futility": INFINITY, "waiting": 0, "patience": INFINITY, "width": INFINITY},
        "ordering": {"learns": False},
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=KEYS)
    parser.add_argument("habits", nargs="*", metavar="HABIT", help=", ".join(without(KEYS[0])))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=20_000)
    asked = parser.parse_args()
    changes, level = without(asked.game), Level(asked.nodes)
    for habit in asked.habits or changes:
        rivals = engine(asked.game, level), engine(asked.game, level, **changes[habit])
        print(f"{habit}: {told(match(asked.game, *rivals, asked.games))}", flush=True)

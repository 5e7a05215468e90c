"""Fit a game's evaluation to self-play, and rewrite its `weights.py`.

    python -m pip install numpy
    python -m tests.benchmarks.weights ambush --games 1500 --nodes 2000
    python -m tests.benchmarks.weights quicksand --expert --games 1500 --nodes 2500

Each quiet position is taught the values that the search gave to those after it (TD-lambda), by
ridge regression. Run it a few times over, and keep the result if `habits` says it plays better.
NumPy is not among the tests' packages, since Autobahn would load it into every server.
"""

import argparse
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import numpy as np

from games import game
from games.engine.moves import Moves
from games.engine.node import ALL, PIP, THREATS
from games.engine.thought import DEEPEST, Thought
from games.engine.weights import LAST_STAGE, packed
from tests.benchmarks.selfplay import KEYS

#: How much of a position's lesson comes from beyond the next turn.
LAMBDA = 0.7
RIDGE = 30
#: How often a move is any of those that capture nothing, so that odd positions are seen too.
WANDERING = 0.06
LARGEST_LEAD = 8 * PIP
FEW_SAFE, SOME_SAFE = 6, 50


def candidates(bot, habits, node, rng):
    """A choosy search weighs only some of the safe moves, and so plays many more games an hour."""
    every, threats = Moves(), Moves()
    if habits.is_choosy:
        node.add_safe(every, ALL)
    if every.size < FEW_SAFE:
        return bot.candidates(node)
    node.add_safe(threats, THREATS)
    captures = Moves()
    node.add_captures(captures, 0)
    some = rng.sample(every.as_list(), min(every.size, SOME_SAFE))
    return captures.as_list() + threats.as_list() + some


def one_game(key, habits, nodes, rng):
    """Each node, with its value by search, and whether the move made there was the best."""
    bot = game(key).bot()
    node, turns = bot.root(game(key).start(2, {})), []
    while not node.is_over(Moves()) and len(turns) < 120:
        moves = candidates(bot, habits, node, rng)
        rng.shuffle(moves)
        found = Thought(node, moves, habits, nodes, bool).best(DEEPEST)
        is_best = len(turns) > 1 and rng.random() > WANDERING
        turns.append((node, found.value, is_best))
        node = node.after(found.move if is_best else moves[0])
    return turns


def lessons(turns):
    """Each quiet node, and what it proved to be worth beyond its lead."""
    later = None
    for node, value, is_best in reversed(turns):
        value = min(max(value, -LARGEST_LEAD), LARGEST_LEAD)
        later = value if later is None or not is_best else (1 - LAMBDA) * value - LAMBDA * later
        is_open = abs(node.lead()) < LARGEST_LEAD - 2 * PIP and not node.is_all_but_over()
        if is_open and not node.best_gain(Moves()):
            yield node, later - node.lead()


def fit(key, module, habits, games, nodes, seed):
    """The early and the late weights, drawn towards those that played the games."""
    weights = module.WEIGHTS.values()
    now = np.concatenate([pair[stage] for stage in (0, 1) for pair in weights])
    units = [packed(unit) for unit in np.eye(len(now) // 2)]
    rows, worths = [], []
    for number in range(games):
        for node, worth in lessons(one_game(key, habits, nodes, Random(f"{seed}/{number}"))):
            features = np.array([node.prospects(unit) for unit in units])
            late = node.stage() / LAST_STAGE
            rows.append(np.concatenate([features * (1 - late), features * late]))
            worths.append(worth)
    rows = np.array(rows)
    errors = np.array(worths) - rows @ now
    change = np.linalg.solve(rows.T @ rows + RIDGE * np.eye(len(now)), rows.T @ errors)
    print(
        f"{len(rows)} positions: error {errors.std():.1f} to {(errors - rows @ change).std():.1f}"
    )
    return np.rint(now + change).clip(-128, 127).astype(int).reshape(2, -1).tolist()


def rewrite(module, early, late):
    weights, start = {}, 0
    for feature, (old, _) in module.WEIGHTS.items():
        weights[feature] = early[start : start + len(old)], late[start : start + len(old)]
        start += len(old)
    path = Path(module.__file__)
    heading = path.read_text("utf-8").partition("WEIGHTS: Weights = ")[:2]
    path.write_text(f"{''.join(heading)}{weights}\n", "utf-8")
    subprocess.check_call([sys.executable, "-m", "ruff", "format", "--quiet", path])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=KEYS)
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--nodes", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--expert", action="store_true", help="Quicksand's `expert` has its own")
    asked = parser.parse_args()
    bot = game(asked.game).bot()
    habits = bot.ladder["expert"].habits if asked.expert else bot.habits
    if habits is None:
        parser.error("this game's expert has no weights of its own")
    module = import_module(f"games.{asked.game}.{'expert_' * asked.expert}weights")
    rewrite(module, *fit(asked.game, module, habits, asked.games, asked.nodes, asked.seed))

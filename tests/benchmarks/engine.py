"""The engine's speed, its ladder, and what it shows of the games.

    python -m tests.benchmarks.engine [MEASURE ...] [--game KEY] [--games N]

Thought is counted in processor time or in nodes, so other load matters little.
"""

import argparse
import time
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean, median

from games import game
from games.bots import Limit, is_compiled, ladder
from games.bots.levels import Level
from tests.benchmarks.selfplay import KEYS, clock, engine, match, opening, play, player, told


def fair_game(key, seed, nodes=3000):
    return play(key, [engine(key, Level(nodes))] * 2, Random(seed), opening(key, seed))


def spread(states):
    """Six positions, evenly through the first three quarters of a game."""
    return [states[len(states) * eighth // 8] for eighth in range(1, 7)]


def speed(key, asked):
    """Nodes a second, on positions from three games."""
    states = [state for seed in range(3) for state in spread(fair_game(key, seed))]
    bot, began = game(key).bot(), time.process_time()
    nodes = sum(bot.analyse(state, Limit(time_up=clock(0.2))).nodes for state in states)
    yield f"{nodes / (time.process_time() - began):,.0f} nodes a second"


def endings(key, asked):
    """How long Ambush takes to solve, from seven turns out."""
    if key != "ambush":
        return
    seconds = []
    for seed in range(asked.games):
        state, began = fair_game(key, seed)[-8], time.process_time()
        assert game(key).bot().analyse(state, Limit(depth=7)).is_exact
        seconds.append(time.process_time() - began)
    in_time = sum(each <= 2 for each in seconds)
    yield (
        f"solved from 7 turns out: median {median(seconds):.2f} s, longest {max(seconds):.2f} s,"
        f" {in_time} of {len(seconds)} within 2 s"
    )


def rungs(key, asked):
    """Each level against the one below. Only the top one is timed, at the site's 1.8 s."""
    bot, levels = game(key).bot(), ladder(game(key))
    for lower, upper in pairwise(levels):
        if upper in (asked.level or levels):
            rivals = (player(bot, each, 1.8 if each == "expert" else 60) for each in (upper, lower))
            yield f"{upper} against {lower}: {told(match(key, *rivals, asked.games))}"


def seats(key, asked):
    """Self-play from the empty board, where the seed decides among moves that look equal."""
    rules, strong = game(key), engine(key, Level(asked.nodes, haze=10))
    games = [play(key, (strong, strong), Random(seed)) for seed in range(asked.games)]
    ends = [states[-1] for states in games]
    tally = Counter({(): 0, (1,): 1, (2,): -1}[rules.outcome(end).winners] for end in ends)
    yield (
        f"the first seat at {asked.nodes:,} nodes a move: {told(tally)};"
        f" {sum(not any(end.scores) for end in ends)} ended 0-0;"
        f" {len({end.board for end in ends})} different endings;"
        f" {mean(map(len, games)) - 1:.0f} turns a game"
    )


MEASURES = {each.__name__: each for each in (speed, endings, rungs, seats)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--game", choices=KEYS, action="append")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", action="append", help="for rungs: only this one")
    parser.add_argument("--nodes", type=int, default=50_000, help="for seats")
    asked = parser.parse_args()
    print("The engine is", "compiled." if is_compiled() else "not compiled.")
    for name in asked.measures or MEASURES:
        for key in asked.game or KEYS:
            for line in MEASURES[name](key, asked):
                print(f"{key}: {line}", flush=True)

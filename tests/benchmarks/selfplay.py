"""Matches between engines, played on bare states so that nearly all the time goes to thought."""

import time
from collections import Counter
from random import Random

from games import game
from games.bots.levels import Level

KEYS = ("ambush", "quicksand")


def clock(seconds):
    """By processor time, so that a busy machine makes a match longer but no different."""
    deadline = time.process_time() + seconds
    return lambda: time.process_time() >= deadline


def player(bot, level, seconds=60):
    return lambda state, rng: bot.choose(state, state.mover, level, rng, clock(seconds), None)


def engine(key, level=Level(None), seconds=60, **habits):  # noqa: B008
    """The engine at any `Level`, with some of its habits changed."""
    bot = game(key).bot()
    bot.habits, bot.ladder = bot.habits._replace(**habits), {"": level}
    return player(bot, "", seconds)


def play(key, seats, rng, state=None):
    """Every state of one game."""
    rules = game(key)
    states = [state or rules.start(2, {})]
    while not rules.outcome(state := states[-1]):
        move = seats[state.mover - 1](state, rng)
        states.append(rules.resolve(state, {state.mover: move})[0])
    return states


def opening(key, seed):
    """Two careless turns, so that games between the same players differ."""
    rules, rng = game(key), Random(seed)
    state, careless = rules.start(2, {}), engine(key, Level(0, care=0, haze=1000))
    for seat in 1, 2:
        state, _ = rules.resolve(state, {seat: careless(state, rng)})
    return state


def match(key, first, second, games, seed=0):
    """The first player's wins (1), draws (0) and losses (-1). Each opening is played both ways."""
    tally = Counter()
    for number in range(games):
        pair, swapped = divmod(number, 2)
        seats = (second, first) if swapped else (first, second)
        end = play(key, seats, Random(f"{seed}/{number}"), opening(key, f"{seed}/{pair}"))[-1]
        winners = game(key).outcome(end).winners
        tally[0 if not winners else 1 if winners == (1 + swapped,) else -1] += 1
    return tally


def told(tally):
    """A score with its 95% margin, and the wins, draws and losses."""
    games = tally.total()
    score = (tally[1] + tally[0] / 2) / games
    spread = (tally[1] + tally[0] / 4) / games - score**2
    margin = 196 * (spread / games) ** 0.5
    return f"{100 * score:.0f}% ±{margin:.0f} ({tally[1]}, {tally[0]}, {tally[-1]})"

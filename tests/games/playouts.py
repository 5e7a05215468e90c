"""Seeded random games, for tests that must hold whatever is played."""

from functools import cache
from itertools import product
from random import Random

from games import Match, Position


def starts(game):
    """The first position for every number of seats and every mix of options."""
    keys = [option.key for option in game.options]
    mixes = product(*(dict(option.values) for option in game.options))
    return [
        Position.start(game, seats, **dict(zip(keys, mix, strict=True)))
        for seats, mix in product(game.seat_counts, mixes)
    ]


def random_move(menu, rng):
    """Picks choice by choice, as a player does, which makes rare kinds of move common."""
    move = ""
    while menu:
        choice = rng.choice(menu.choices)
        move, menu = move + choice.text, choice.then
    return move


@cache
def playout(start, seed, max_turns, leaving=0.0):
    """The turns of one game. Seats seal in any order, and may leave at any moment."""
    rng = Random(f"{start.seats} {start.options} {seed}")
    match, turns = Match(start), []
    while match.waiting and len(turns) < max_turns:
        position = match.position
        if rng.random() < leaving:
            match, completed = match.leave(rng.sample(position.remaining, rng.choice((1, 1, 2))))
        else:
            seat = rng.choice(match.waiting)
            match, completed = match.submit(seat, random_move(position.menu(seat), rng))
        turns += completed
    return tuple(turns)

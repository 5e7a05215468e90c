"""Seeded games between the computer's levels, which have real captures and real mistakes."""

from random import Random

import games
from games import Position
from games.bots import choose_move
from games.records import Record


def self_play(key, seed, levels=("casual", "casual")):
    """The record of a game of two seats that move in turn. No thought is timed."""
    start = position = Position.start(games.game(key))
    rng, turns = Random(seed), []
    while not position.outcome:
        (seat,) = position.awaited
        turns.append(
            position.play({seat: choose_move(position, seat, levels[seat - 1], rng, bool)})
        )
        position = turns[-1].position
    return Record(start, tuple(turns))


def bare_moves(record):
    return [turn.moves[0].partition(":")[2] for turn in record.turns]

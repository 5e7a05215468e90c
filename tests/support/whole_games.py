"""Whole games that are quick to click through."""

from random import Random

import games
from games import Position

FOUR_ANTS = """
1:Ad1 2:Ae8 3:Aa3 4:Ah5
1:d2,Cg2 2:e7 3:b3 4:g5
1:d3 2:e6 3:c3 4:f5,Ge6 2:Ag8
1:d4 2:g7 3:d4 4:e5
1:rock 3:rock 1:paper 3:rock 1:Pc3
1:d5,Wc4 2:g6 3:b2 4:f5
1:d7 2:g5,Wc2 3:c2 4:e5 2:Pb1
1:d8 2:g4 3:c1 4:d5
"""
TWO_ANTS = """
1:Ad1 2:Ad8 1:d2,Ca5 2:d7 1:d3 2:d6 1:d4 2:d5 1:e4 2:e4 1:paper 2:rock 1:Pf5
1:e5 2:g5 1:e6,Wa1 2:h5 1:e7 2:h6 1:e8 2:h7
"""
ONE_WAY = {"route": "one-way"}


def short_game(game, seed=0, **options):
    """The moves of a whole game, in which each side takes the most that it can at once."""
    rng, position, moves = Random(seed), Position.start(games.game(game), **options), []
    while not position.outcome:
        (seat,) = position.awaited
        legal = list(position.menu(seat).moves())
        turns = [position.play({seat: move}) for move in rng.sample(legal, min(len(legal), 150))]
        turn = max(turns, key=lambda turn: turn.position.scores[seat - 1])
        position = turn.position
        moves += turn.moves
    return moves

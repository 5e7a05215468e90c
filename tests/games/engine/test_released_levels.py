"""People know the levels, and the ladder is spaced by them, so they play as they were released.

`tests/benchmarks/checkouts.py` compares them with a release at their full nodes.
"""

from itertools import cycle

import pytest

from games.bots import ladder
from tests.games.alternating import after, bot_move, play

#: The levels took turns, in the engine of commit 15d6cba. Quicksand's `expert` has changed since.
GAMES = {
    "ambush": """
        Sb1 Sc3 Me1 Ma2 Sd6 Sc4 Ld2 La3 Me1 M/SW270 Sc5 Sc3 Sb4 Sa4 S/NW270 Mf3 M/SW90 La5 Ld1
        L/SE270 Mb3 Ma3 Mf1 L/SW270 Lf6 Sb3 L/NE270 M/NW180 Ld2 Le3
    """,
    "quicksand": """
        Lb4/SE90 Lf1/NW270 Sd1/NE90 Sf2/NW90 Sc6/SE180 d3-d1/NE270 Se6/NE90 Lf6/NW270 Lf4/NE180
        Sc6/NE180 f4-f2/SE180 c6-c4/SE270 Lf4/NE180 Lc3/NE180 f5-f3/SW180 Lf1/NE180 Ld2/NW270
        d4-d1/NE270 e1-c1/NW270 Mf4/SW270 f3-f5/NW270 Lf2/NW180 Ld5/NW180 f1-f3/NW180 Le4/SE90
        Ld4/NE180 e6-c4-c2/NE270 c1-c3/SE270 e6-b6/SW180 Me4/SE270 Mb1/NE270 a1-c1/NE180 Lc5/SW270
        Lc6/NW270 c4-e2/SW90 a6-c6-e4/SW270 Mc2/NW270 Mc4/NW90 Mc1/NW180 Mb5/SW270 b3-d3-f5
    """,
}


@pytest.mark.parametrize("key", GAMES)
def test_the_levels_play_their_released_moves(key):
    position = after(key)
    levels = cycle(each for each in ladder(position.game) if (key, each) != ("quicksand", "expert"))
    for turn, (move, level) in enumerate(zip(GAMES[key].split(), levels, strict=False)):
        assert bot_move(position, level, limit=40, seed=turn) == move, (turn, level)
        position = play(position, move).position

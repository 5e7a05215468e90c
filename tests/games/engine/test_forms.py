"""The engine finds the same, node for node, whether or not it is compiled."""

import os
import shutil
import subprocess
import sys

import pytest

from games.bots import is_compiled
from tests.support.programs import ROOT
from tests.support.sweeps import size

THINKING = """
import sys
from random import Random
from games import Position, game
from games.bots import *
from games.bots.duel import polls
from tests.fourth_game.three_in_a_row import ThreeInARow

print(is_compiled())
games = (game("ambush"), 30, 5), (game("quicksand"), 16, 5), (ThreeInARow(), 5, 3)
for rules, turns, levels in games:
    position, rng = Position.start(rules), Random(rules.key)
    for turn in range(turns):
        seat, level = position.awaited[0], ladder(rules)[2 + turn % min(levels, int(sys.argv[1]))]
        move = choose_move(position, seat, level, rng, bool)
        print(move, analyse(position, Limit(nodes=3000)))
        if turn % 5 == 4:
            print(compare_move(position, move, Limit(nodes=3000)))
            print(rank_moves(position, Limit(nodes=3000), 0.5)[:3])
            print(choose_move(position, seat, "expert", Random(turn), polls(4)()))
        position = position.play({seat: move}).position
"""


def thoughts(folder):
    # A program's own folder comes first on its path, so it finds the `games` there.
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", THINKING, str(size(3, whole=5))]  # Levels to try.
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).splitlines()


@pytest.mark.skipif(not is_compiled(), reason="The engine is not compiled: install a C compiler.")
def test_both_forms_give_equal_results_at_equal_nodes(tmp_path):
    extensions = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(ROOT / "games", tmp_path / "games", ignore=extensions)
    compiled, plain = thoughts(ROOT), thoughts(tmp_path)
    assert (compiled[0], plain[0]) == ("True", "False")
    assert compiled[1:] == plain[1:]
    assert len(plain) > 51

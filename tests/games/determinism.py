"""Finds where a game's rules depend on anything but their arguments.

Two fresh processes answer the same questions. They differ in their hash seed, their clock, their
random numbers, and the order in which they are asked, which shows up hidden state.
"""

import os
import pickle
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import time_machine

from games import Position, RulesError
from tests.games.playouts import playout, starts

_TURNS_A_GAME = 60
#: Each a hash seed, a time, and the direction in which to go through the questions.
_WORLDS = (
    ("1", datetime(2030, 1, 1, 0, 0, 0, tzinfo=UTC), 1),
    ("2", datetime(2041, 8, 18, 13, 37, 41, tzinfo=UTC), -1),
)


def unsteady(games):
    """By each game's key, the parts of its rules that gave two answers to one question."""
    questions = [question for game in games for question in _questions(game)]
    first, second = (_ask(questions, *world) for world in _WORLDS)
    found = {game.key: set() for game in games}
    for (game, _, _), one, other in zip(questions, first, second, strict=True):
        found[game.key] |= {part for part in one | other if one.get(part) != other.get(part)}
    return found


def _questions(game):
    """Each start, with no moves, and then some stored positions with the moves made from them."""
    steps = []
    for start in starts(game):
        yield game, start.dump(), None
        for seed in range(max(1, 4 // len(starts(game)))):
            turns = playout(start, seed, 150, 0)
            steps += zip((start, *(turn.position for turn in turns)), turns, strict=False)
    for index in sorted(Random(0).sample(range(len(steps)), min(len(steps), _TURNS_A_GAME))):
        before, turn = steps[index]
        yield game, before.dump(), turn.moves


def _ask(questions, hash_seed, time, direction):
    answers = subprocess.check_output(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((questions, time, direction)),
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    return pickle.loads(answers)


def _answer(game, stored, moves):
    if moves is None:
        return {"start": Position.start(game, stored["seats"], **stored["options"]).dump()}
    position = Position.load(game, stored)
    answer = {
        "awaited": position.awaited,
        "menu": [list(game.menu(position.state, seat).moves()) for seat in position.awaited],
        "scene": position.scene(),
        "json": position.as_json(),
    }
    try:
        turn = position.repeat(moves)
    except RulesError as refusal:
        return answer | {"resolve": str(refusal)}
    after = turn.position
    return answer | {"resolve": (after.dump(), turn.events), "outcome": after.outcome}


if __name__ == "__main__":
    questions, time, direction = pickle.load(sys.stdin.buffer)
    with time_machine.travel(time):
        answers = [_answer(*question) for question in questions[::direction]]
    pickle.dump(answers[::direction], sys.stdout.buffer)

"""The puzzles that ship with the site, in `sets/GAME.jsonl`, and which is each day's."""

from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import games
from games import Game
from icehouse.puzzles.puzzle import Puzzle

_SETS = Path(__file__).with_name("sets")
#: Whoever opens the home page may be new to the game.
_HARDEST_DAILY = 3


@cache
def puzzles_of(game: Game[Any]) -> Mapping[str, Puzzle]:
    """By id, and in that order, which is as good as shuffled."""
    path = _SETS / f"{game.key}.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    puzzles = sorted((Puzzle.read(game, line) for line in lines), key=lambda each: each.id)
    return {puzzle.id: puzzle for puzzle in puzzles}


def games_with_puzzles() -> list[Game[Any]]:
    return [game for game in games.all_games() if puzzles_of(game)]


def daily(day: date) -> Puzzle:
    """The games take turns, and none repeats a puzzle until it has been through them all."""
    rota = games_with_puzzles()
    lap, turn = divmod(day.toordinal(), len(rota))
    pool = [each for each in puzzles_of(rota[turn]).values() if each.grade <= _HARDEST_DAILY]
    return pool[lap % len(pool)]

"""Finds puzzles in games that the engine plays against itself. A seed repeats them exactly."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from games import Game, Position
from games.bots import Limit, analyse, choose_move, rank_moves
from icehouse.puzzles.goals import is_sound
from icehouse.puzzles.proofs import Prover, Standard
from icehouse.puzzles.puzzle import GRADES, Puzzle, Solution, id_of, lead, play, reply_to

#: Earlier boards are bare, and the moves to a later one would not fit a link to analyse it.
_FIRST_TURN, _LAST_TURN = 6, 80
#: In pips. A game that is as good as decided makes no puzzle.
_WIDEST_LEAD = 7
_GRADE_OF_LENGTH = {1: 1, 2: 2, 3: 4}
_SECOND_OPINION = Limit(nodes=100_000)


class Miner:
    """`level` plays both sides. `wanted` says how many of each length are still to be found."""

    def __init__(
        self, game: Game[Any], level: str, standard: Standard, wanted: Mapping[int, int]
    ) -> None:
        self.wanted = +Counter(wanted)
        self._game, self._level, self._standard = game, level, standard
        self._found: set[str] = set()

    def search_game(self, rng: Random) -> Iterator[Puzzle]:
        """Play one game, and give the puzzles in it, none of which overlap."""
        # A shallow search turns most positions down, at a small part of the cost.
        glance = self._standard._replace(depth=max(self._standard.depth - 2, 2))
        provers, earliest = (Prover(glance), Prover(self._standard)), _FIRST_TURN
        for moves, position in _self_play(self._game, self._level, rng):
            is_open = abs(lead(position, 1)) <= _WIDEST_LEAD
            if len(moves) < earliest or not is_open or id_of(position) in self._found:
                continue
            if puzzle := self._longest(*provers, position, " ".join(moves)):
                self.wanted -= Counter([puzzle.length])
                self._found.add(puzzle.id)
                earliest = len(moves) + 2 * puzzle.length + 1
                yield puzzle

    def _longest(
        self, scout: Prover, prover: Prover, position: Position, opening: str
    ) -> Puzzle | None:
        margin, depth = self._standard
        for length in sorted(self.wanted, reverse=True):
            solution = scout.solution(position, length) and prover.solution(position, length)
            if solution and _is_seconded(position, solution):
                grade = _grade(position, solution, length)
                found = Puzzle(self._game, id_of(position), opening, solution, grade, margin, depth)
                if is_sound(found):
                    return found
        return None


def _self_play(
    game: Game[Any], level: str, rng: Random
) -> Iterator[tuple[tuple[str, ...], Position]]:
    position, moves = Position.start(game), tuple[str, ...]()
    while not position.outcome and len(moves) <= _LAST_TURN:
        yield moves, position
        move = choose_move(position, position.awaited[0], level, rng, lambda: False)
        position, moves = play(position, move).position, (*moves, move)


def _is_seconded(position: Position, solution: Solution) -> bool:
    """Whether the usual search, which judges the board too, picks a good move at every step."""
    analysis = analyse(position, _SECOND_OPINION)
    if not analysis or analysis.best not in solution:
        return False
    return all(
        _is_seconded(reply_to(position, move, sequel), sequel.solution)
        for move, sequel in solution.items()
        if sequel
    )


def _grade(position: Position, solution: Solution, length: int) -> int:
    """One more if a wrong move captures as much, and one if a glance does not find the first."""
    seat = position.awaited[0]
    before = lead(position, seat)
    gains = {
        move: lead(play(position, move).position, seat) - before
        for move in position.menu(seat).moves()
    }
    gain = max(gains[move] for move in solution)
    has_lure = any(gains[move] >= max(gain, 1) for move in gains if move not in solution)
    is_hidden = gain <= 0 or any(
        each.best not in solution for each in rank_moves(position, Limit(depth=1), pips_only=True)
    )
    return min(_GRADE_OF_LENGTH[length] + has_lure + is_hidden, GRADES[-1])

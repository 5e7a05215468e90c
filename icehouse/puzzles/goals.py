"""What a puzzle asks for at each step, and the search that shows it to be true."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache

from games import Position
from games.bots import Limit, rank_moves
from icehouse.puzzles.proofs import EVERY_WIN, WON
from icehouse.puzzles.puzzle import Puzzle, Solution, length_of, play, reply_to


class Goal(StrEnum):
    #: The most net pips, as far as the search sees, of the moves that do not lose.
    GAIN = "gain"
    #: A win in the moves that are left, in a game that ends as soon as it is won.
    WIN = "win"
    #: The widest win, in a game that is about to end and be counted.
    WIDEST_WIN = "widest-win"


def goal_of(position: Position, solution: Solution, depth: int) -> Goal:
    """A win is asked for only where the search sees every turn up to it."""
    move, sequel = next(iter(solution.items()))
    if 2 * length_of(solution) - 1 > depth or not _always_wins(position, solution):
        return Goal.GAIN
    if sequel:
        return goal_of(reply_to(position, move, sequel), sequel.solution, depth)
    return Goal.WIDEST_WIN if _is_last_turn(position) else Goal.WIN


def is_sound(puzzle: Puzzle) -> bool:
    """Whether, at every step of every branch, the good moves are just those that meet the goal."""
    return all(
        _meeting_goal(position, solution, puzzle) == set(solution)
        for position, solution in _steps(puzzle.record.position, puzzle.solution)
    )


def _meeting_goal(position: Position, solution: Solution, puzzle: Puzzle) -> set[str]:
    if goal_of(position, solution, puzzle.depth) is Goal.WIN:
        return _quickest_wins(position, length_of(solution))
    within = puzzle.margin - 0.5 if solution is puzzle.solution else 0
    near = rank_moves(position, Limit(depth=puzzle.depth), within, pips_only=True)
    # Where a win can be forced, pips are not what counts.
    return {each.best for each in near if each.score <= WON}


def _quickest_wins(position: Position, moves: int) -> set[str]:
    # To see an opponent left with no move takes one more turn, which is slow, and an empty hand.
    in_hand = sum(position.as_json()["reserves"][2 - position.awaited[0]])
    depth = 2 * moves - 1 + (in_hand < moves)
    wins = rank_moves(position, Limit(depth=depth), EVERY_WIN, pips_only=True)
    return {each.best for each in wins if each.score == wins[0].score > WON}


def _steps(position: Position, solution: Solution) -> Iterator[tuple[Position, Solution]]:
    yield position, solution
    for move, sequel in solution.items():
        if sequel:
            yield from _steps(reply_to(position, move, sequel), sequel.solution)


def _always_wins(position: Position, solution: Solution) -> bool:
    # A line that ends the game is a win: see `proofs`.
    return all(
        play(last, move).position.outcome
        for last, moves in _steps(position, solution)
        for move, sequel in moves.items()
        if not sequel
    )


@lru_cache(maxsize=32)
def _is_last_turn(position: Position) -> bool:
    moves = position.menu(position.awaited[0]).moves()
    return all(play(position, move).position.outcome for move in moves)

"""Picking a shipped puzzle, and solving or missing it as a visitor does."""

from icehouse.puzzles.collection import games_with_puzzles, puzzles_of
from icehouse.puzzles.solving import Solving, address

SHIPPED = [puzzle for game in games_with_puzzles() for puzzle in puzzles_of(game).values()]


def of_length(length):
    return next(puzzle for puzzle in SHIPPED if puzzle.length == length)


def steps(puzzle, branch=0):
    """Each point of one line, with the move to make there."""
    solving = Solving.start(puzzle)
    while not solving.is_solved:
        move = list(solving.solution)[branch]
        yield solving, move
        solving = solving.then(move)


def wrong_move(solving):
    menu = solving.position.menu(solving.puzzle.seat)
    return next(move for move in menu.moves() if move not in solving.solution)


def solve(client, puzzle, branch=0):
    url = address(puzzle)
    for _solving, move in steps(puzzle, branch):
        page = client.post(url, {"move": move})
        url = page.context["url"]
    assert "Solved!" in page.text
    return page


def give_up(client, puzzle):
    return client.post(address(puzzle), {"show": "1"})

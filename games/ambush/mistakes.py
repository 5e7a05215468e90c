"""What went wrong with a learner's try in Ambush's lesson. `None` means that nothing did."""

from games.ambush.notation import read_move
from games.ambush.rules import LINES_ENDING_ON, Board, Move, Placement, Turning, covered
from games.coasters import GRID
from games.phrases import Phrase, say
from games.position import Turn


def not_placed(turn: Turn) -> Phrase | None:
    """For a task that any placement does."""
    if isinstance(_move(turn), Placement):
        return None
    return say("That paid your small to turn a coaster. Pick a square instead of a coaster.")


def no_capture_by_placing(turn: Turn) -> Phrase | None:
    """For a task that any capturing placement does."""
    move = _move(turn)
    if isinstance(move, Turning):
        return say("Turning a coaster captures nothing here. Place a pyramid instead.")
    if turn.position.state.scores[0]:
        return None
    board = turn.position.state.board
    return _too_weak(board, move.square) or _no_sandwich(board, move.square)


def no_capture_by_turning(turn: Turn) -> Phrase | None:
    """For a task that needs the SE coaster turned, and the learner's capture to go first."""
    move = _move(turn)
    captured = turn.position.state.scores[0]
    if isinstance(move, Placement):
        if captured:
            return say("That captures too, but this time do it by turning a coaster.")
        return say("That placed your pyramid. Pick a coaster instead of a square, to turn it.")
    if move.yields:
        return say("You let Blue capture first, and that took an end of your sandwich away.")
    if captured:
        return None
    if move.spin.coaster != "SE":
        return say("That made no sandwich. Turn the coaster that carries your small on e1.")
    return say("The right coaster, but not the right way: your small on e1 must come to d2.")


def _too_weak(board: Board, square: int) -> Phrase | None:
    for line in LINES_ENDING_ON[square]:
        first, middle, last = (board[each] for each in line)
        if not (first and middle and last and first.seat == last.seat != middle.seat):
            continue
        sums = {"first": first.strength, "last": last.strength, "middle": middle.strength}
        played = first if square == line[0] else last
        if any(covered(played.sizes)):
            return say(
                "Your pyramid covers the smaller ones below it, and they no longer count: "
                "{first} + {last} does not beat {middle}.",
                **sums,
            )
        if first.strength + last.strength == middle.strength:
            return say("{first} + {last} only ties with {middle}, and a tie takes nothing.", **sums)
        return say("{first} + {last} is less than {middle}. Only the two ends count.", **sums)
    return None


def _no_sandwich(board: Board, square: int) -> Phrase:
    name = GRID.names[square]
    if any(stack and stack.seat == 2 for stack in (board[each] for each in GRID.beside[square])):
        return say(
            "{square} is beside a blue pyramid, but you have nothing straight across from it. "
            "A sandwich is three squares in one line.",
            square=name,
        )
    return say("{square} is not beside a blue pyramid, so it ends no sandwich.", square=name)


def _move(turn: Turn) -> Move:
    return read_move(turn.moves[0].removeprefix("1:"))

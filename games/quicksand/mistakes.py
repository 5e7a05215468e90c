"""What went wrong with a learner's try in Quicksand's lesson. `None` means that nothing did."""

from collections.abc import Callable, Iterator

from games.coasters import DESTINATIONS, GRID
from games.phrases import Phrase, say, say_count
from games.position import Turn
from games.quicksand.notation import read_move
from games.quicksand.rules import WINNING_SCORE, Hop, Move, Placement, State, jumpers

_PLACED = say("Placing captures nothing. To jump, pick one of your pyramids on the board.")


def not_carried_to_a3(turn: Turn) -> Phrase | None:
    """For a task that any turn which takes a1 to a3 does."""
    spin, start = move_of(turn).spin, GRID.squares["a1"]
    end = GRID.names[DESTINATIONS[spin][start] if spin else start]
    if end == "a1":
        return say("A coaster carries only what stands on it. Turn the one under your large.")
    if end != "a3":
        return say("That took your large to {square}. Try another arrow.", square=end)
    return None


def fewer_pips_than(target: int) -> Callable[[Turn], Phrase | None]:
    """For a task that any jump does which brings the learner's score to `target`."""

    def mistake(turn: Turn) -> Phrase | None:
        score = turn.position.state.scores[0]
        if isinstance(move_of(turn).action, Placement):
            return _PLACED
        if score >= target:
            return None
        if target == WINNING_SCORE:
            return say_count(
                "That leaves you on {count} pip, and you need 15. Jump something larger.",
                "That leaves you on {count} pips, and you need 15. Jump something larger.",
                score,
            )
        return say_count(
            "That jump captures only {count} pip. Look for a way to jump more, or larger ones.",
            "That jump captures only {count} pips. Look for a way to jump more, or larger ones.",
            score,
        )

    return mistake


def nothing_returned(turn: Turn) -> Phrase | None:
    """For a task that any jump over one of the learner's own pyramids does."""
    if isinstance(move_of(turn).action, Placement):
        return _PLACED
    if all(event.kind != "return" for event in turn.events):
        return say("That captures, but your large stays on the board. Jump over it instead.")
    return None


def left_in_danger(turn: Turn) -> Phrase | None:
    """For a task that any move does which leaves the opponent no capture."""
    state: State = turn.position.state
    for origin, _, hops in jumpers(state):
        for square in _jumped(hops):
            if (prey := state.board[square]) and prey.seat != state.mover:
                return say(
                    "Now Blue can jump from {origin} and capture your pyramid on {square}.",
                    origin=GRID.names[origin],
                    square=GRID.names[square],
                )
    return None


def _jumped(hops: tuple[Hop, ...]) -> Iterator[int]:
    for hop in hops:
        yield from hop.run
        yield from _jumped(hop.onward)


def move_of(turn: Turn) -> Move:
    """The learner's move."""
    return read_move(turn.moves[0].removeprefix("1:"))

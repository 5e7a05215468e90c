"""Which pyramids the opponent could capture with one jump."""

from games.quicksand.rules import State, jumpers


def threatened(state: State, seat: int) -> set[int]:
    """The squares of those that are the seat's."""
    if state.mover == seat:
        state = state._replace(played=state.played + 1)
    # Every hop on offer belongs to some whole jump.
    hops = [hop for _square, _pyramid, first in jumpers(state) for hop in first]
    for hop in hops:
        hops += hop.onward
    jumped = {square for hop in hops for square in hop.run}
    return {at for at in jumped if (pyramid := state.board[at]) and pyramid.seat == seat}

"""Where each seat finished, and what that means for its player. It needs no database."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import permutations

from games.endings import read_leavers

WON, STAYED, LEFT = range(3)


def places(
    seats: int, winners: Collection[int], left: Collection[int], last_moves: Sequence[str]
) -> dict[int, int]:
    """Winners first, then the others who saw the game to its end, then those who left before."""
    last_out = (read_leavers(last_moves[-1]) or ()) if last_moves else ()
    early = set(left).difference(last_out)
    return {
        seat: WON if seat in winners else LEFT if seat in early else STAYED
        for seat in range(1, seats + 1)
    }


def outcome(placed: Mapping[int, int], seat: int) -> str:
    if placed[seat] == WON:
        return "win"
    return "draw" if placed[seat] == STAYED and WON not in placed.values() else "loss"


def meetings(
    placed: Mapping[int, int], people: Mapping[int, int]
) -> Iterator[tuple[int, int, str]]:
    """For each two people, by seat, the first one's outcome. Two who both lost have none."""
    for seat, other in permutations(people, 2):
        mine, theirs = outcome(placed, seat), outcome(placed, other)
        if mine == theirs:
            yield people[seat], people[other], "" if mine == "loss" else "draw"
        else:
            yield people[seat], people[other], "win" if placed[seat] < placed[other] else "loss"

"""Accounts for every pyramid of a layout, in the games where each of two seats has fifteen."""

from games.errors import BadSetup
from games.layouts import Heap, Layout
from games.phrases import Who, say
from games.pyramids import FULL_RESERVE, LARGE, MEDIUM, SIZES, SMALL, Reserve, filled, opponent

#: By seat, the enemy pyramids that it has captured.
WON = tuple(
    Heap(f"won{seat}", say("Captured by {who}", who=Who(seat)), opponent(seat)) for seat in (1, 2)
)

_TOO_MANY = {
    SMALL: say("{who} has only five smalls, but this position uses {count}"),
    MEDIUM: say("{who} has only five mediums, but this position uses {count}"),
    LARGE: say("{who} has only five larges, but this position uses {count}"),
}


def by_seat(layout: Layout, heaps: tuple[Heap, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The sizes in a pair of heaps."""
    return layout.heaps.get(heaps[0].key, ()), layout.heaps.get(heaps[1].key, ())


def on_board(layout: Layout, seat: int) -> list[int]:
    """The sizes of a seat's pyramids on the board."""
    return [size for stack in layout.stacks.values() if stack.seat == seat for size in stack.sizes]


def used(layout: Layout, heaps: tuple[Heap, ...], seat: int) -> list[int]:
    """The sizes of a seat's pyramids that are not in its hand."""
    aside = (layout.heaps.get(heap.key, ()) for heap in heaps if heap.seat == seat)
    return [*on_board(layout, seat), *(size for sizes in aside for size in sizes)]


def in_hand(layout: Layout, heaps: tuple[Heap, ...]) -> tuple[Reserve, Reserve]:
    """By seat, whatever is nowhere else."""

    def left(seat: int) -> Reserve:
        gone = used(layout, heaps, seat)
        small, medium, large = (max(FULL_RESERVE[size - 1] - gone.count(size), 0) for size in SIZES)
        return small, medium, large

    return left(1), left(2)


def check_stock(layout: Layout, heaps: tuple[Heap, ...]) -> None:
    """Raises `BadSetup` if a layout takes more pyramids than there are."""
    for seat in (1, 2):
        gone = used(layout, heaps, seat)
        for size in SIZES:
            if gone.count(size) > FULL_RESERVE[size - 1]:
                raise BadSetup(filled(_TOO_MANY[size], who=Who(seat), count=gone.count(size)))

"""What the position editor's form does to a layout. Whether the result can arise is not asked."""

from typing import Any

from django.http import QueryDict

from games.layouts import MAX_HEAP, Heap, Layout, Setup
from games.pyramids import LETTERS, SIZES
from icehouse.study.queries import whole_number

ERASER = "erase"
#: What a press on a square puts there: a seat's pyramid of some size, or nothing.
BRUSHES: dict[str, tuple[int, int] | None] = {
    **{f"{seat}{LETTERS[size]}": (seat, size) for seat in (1, 2) for size in SIZES},
    ERASER: None,
}


def heap_field(heap: Heap, size: int) -> str:
    """The name of the field that counts a heap's pyramids of one size."""
    return f"{heap.key}{LETTERS[size]}"


def edited(setup: Setup[Any], layout: Layout, query: QueryDict) -> Layout:
    """A field that is not sent changes nothing. Each `pick` of a square has its own `brush`."""
    for brush, pick in zip(query.getlist("brush"), query.getlist("pick"), strict=False):
        square = pick.removeprefix("square:")
        if brush in BRUSHES and square in setup.grid.squares:
            pyramid = BRUSHES[brush]
            layout = setup.put(layout, square, *pyramid) if pyramid else layout.without_top(square)
    heaps = {heap.key: _heap(heap, layout.heaps.get(heap.key, ()), query) for heap in setup.heaps}
    picks = {
        key: str(query[key]) for key, _, values in setup.picks if query.get(key) in dict(values)
    }
    counts = {
        key: min(whole_number(query, key, 0), most) for key, _, most in setup.counts if key in query
    }
    return Layout(layout.stacks, heaps, {**layout.picks, **picks}, {**layout.counts, **counts})


def _heap(heap: Heap, before: tuple[int, ...], query: QueryDict) -> tuple[int, ...]:
    after = [
        size
        for size in SIZES
        for _ in range(
            min(whole_number(query, heap_field(heap, size), before.count(size)), MAX_HEAP)
        )
    ]
    return before if after == sorted(before) else tuple(after[:MAX_HEAP])

"""The position editor's board, brushes and fields, and what it says of a layout."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import Choice, Menu, Position
from games.layouts import Heap, Layout, Setup
from games.phrases import Phrase
from games.pyramids import FULL_RESERVE, LETTERS, NAMES, SIZES, lone_pile, piece
from games.scene import Piece
from games.stocktaking import in_hand
from icehouse.board import BoardView
from icehouse.lib.i18n import colour_name, words
from icehouse.study.editing import BRUSHES, heap_field


class Brush(NamedTuple):
    value: str
    label: str
    piece: Piece | None = None
    #: The key that puts it on the focused square, as `aria-keyshortcuts` writes it.
    shortcut: str = "Delete"


class Select(NamedTuple):
    name: str
    label: str
    value: str
    options: list[tuple[str, str]]


class Side(NamedTuple):
    """Where a seat's pyramids are, other than on the board: by size in hand, and in each heap."""

    seat: int
    sizes: list[tuple[Piece, str]]
    hand: tuple[int, ...]
    heaps: list[tuple[str, list[Select]]]


def controls(setup: Setup[Any], layout: Layout) -> dict[str, Any]:
    """All that the page needs to show a layout, and to change it."""
    squares = tuple(Choice("square", name, name, _plain(name)) for name in setup.grid.names)
    return {
        "view": BoardView(setup.scene(layout), menu=Menu(_plain(""), squares), name="editor"),
        "brushes": [_brush(value, pyramid) for value, pyramid in BRUSHES.items()],
        "sides": [_side(setup, layout, seat) for seat in (1, 2)],
        "selects": _selects(setup, layout),
        "has_stacks": setup.has_stacks,
        "note": words(setup.note) if setup.note else "",
    }


def verdict(position: Position | None, objection: str) -> str:
    """Who is to move, or why nobody is."""
    if position is None:
        return _("This is impossible. %(reason)s.") % {"reason": objection}
    if outcome := position.outcome:
        return _("The game is already over. %(reason)s.") % {"reason": words(outcome.phrase)}
    return _("%(name)s to move") % {"name": colour_name(position.awaited[0])}


def _plain(text: str) -> Phrase:
    return Phrase("{text}", (("text", text),))


def _brush(value: str, pyramid: tuple[int, int] | None) -> Brush:
    if pyramid is None:
        return Brush(value, _("Take a pyramid off"))
    seat, size = pyramid
    shortcut = LETTERS[size] if seat == 1 else f"Shift+{LETTERS[size]}"
    return Brush(value, words(lone_pile(seat, size).name), piece(seat, size), shortcut)


def _side(setup: Setup[Any], layout: Layout, seat: int) -> Side:
    return Side(
        seat,
        [(piece(seat, size), words(NAMES[size])) for size in SIZES],
        in_hand(layout, setup.heaps)[seat - 1],
        [(words(heap.label), _heap(heap, layout)) for heap in setup.heaps if heap.seat == seat],
    )


def _heap(heap: Heap, layout: Layout) -> list[Select]:
    sizes = layout.heaps.get(heap.key, ())
    return [
        _number(
            heap_field(heap, size),
            f"{words(heap.label)}: {words(NAMES[size])}",
            sizes.count(size),
            FULL_RESERVE[size - 1],
        )
        for size in SIZES
    ]


def _selects(setup: Setup[Any], layout: Layout) -> list[Select]:
    picks = [
        Select(
            key,
            words(label),
            layout.picks.get(key, values[0][0]),
            [(value, words(name)) for value, name in values],
        )
        for key, label, values in setup.picks
    ]
    counts = [
        _number(key, words(label), layout.counts.get(key, 0), most)
        for key, label, most in setup.counts
        if label
    ]
    return picks + counts


def _number(name: str, label: str, value: int, most: int) -> Select:
    return Select(name, label, str(value), [(str(n), str(n)) for n in range(max(most, value) + 1)])

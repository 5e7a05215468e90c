"""What stands on a real table, whether or not a game could lead to it, and its one line of text."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Generic, NamedTuple, TypeVar

from games.errors import UnreadablePosition
from games.grid import Grid
from games.notation import tidy
from games.phrases import Phrase, say
from games.pyramids import LETTERS, SIZE_OF
from games.scene import Scene

State = TypeVar("State")

EMPTY = "empty"
#: The most pyramids that a square or a heap can hold. No player has more.
MAX_HEAP = 15
MAX_LENGTH = 1000

_HEAP = f"[SML]{{1,{MAX_HEAP}}}"
_STACK = re.compile(f"([12])({_HEAP})([A-Z][0-9])")
_UNREADABLE = say(
    "A position is written like 1Sa1.2MSb2_won1-S: each stack with its seat, its pyramids from"
    " the top and its square, and then the rest"
)


class Stack(NamedTuple):
    """One seat's pyramids on a square, bottom first."""

    seat: int
    sizes: tuple[int, ...]


class Heap(NamedTuple):
    """Pyramids beside the board, in the colour of `seat`."""

    key: str
    label: Phrase
    seat: int


class Pick(NamedTuple):
    """A choice among `values`, of which the first is the default."""

    key: str
    label: Phrase
    values: tuple[tuple[str, Phrase], ...]


class Count(NamedTuple):
    """A number from 0 to `most`. One with no `label` is kept, but nobody is asked for it."""

    key: str
    label: Phrase | None
    most: int


class Layout(NamedTuple):
    """The stacks by square, and by key whatever else differs from its default."""

    stacks: Mapping[str, Stack] = {}
    heaps: Mapping[str, tuple[int, ...]] = {}
    picks: Mapping[str, str] = {}
    counts: Mapping[str, int] = {}

    def without_top(self, square: str) -> "Layout":
        """With one pyramid fewer on a square, if it has any."""
        stacks = dict(self.stacks)
        if (stack := stacks.pop(square, None)) and len(stack.sizes) > 1:
            stacks[square] = Stack(stack.seat, stack.sizes[:-1])
        return self._replace(stacks=stacks)


class Setup(ABC, Generic[State]):
    """How a two-seat game of pyramids is set up in any position."""

    grid: ClassVar[Grid]
    #: Whether pyramids may stand on one another.
    has_stacks: ClassVar[bool] = False
    heaps: ClassVar[tuple[Heap, ...]] = ()
    picks: ClassVar[tuple[Pick, ...]] = ()
    counts: ClassVar[tuple[Count, ...]] = ()
    #: What the game works out for itself, so that nobody looks for it.
    note: ClassVar[Phrase | None] = None

    @abstractmethod
    def layout(self, state: State) -> Layout:
        """A state as it stands on a table."""

    @abstractmethod
    def state(self, layout: Layout) -> State:
        """The inverse of `layout`. Raises `BadSetup` for one that no game leads to."""

    @abstractmethod
    def scene(self, layout: Layout) -> Scene:
        """Any layout as something to draw, even an impossible one."""

    def put(self, layout: Layout, square: str, seat: int, size: int) -> Layout:
        """With a pyramid on a square: on top of its own colour, or else in place of what stood."""
        stack = layout.stacks.get(square)
        below = stack.sizes if stack and stack.seat == seat and self.has_stacks else ()
        stacked = Stack(seat, (*below, size)[:MAX_HEAP])
        return layout._replace(stacks={**layout.stacks, square: stacked})

    def write(self, layout: Layout) -> str:
        """A layout as one line, which an address can hold as it is."""
        stacks = (
            f"{stack.seat}{_letters(stack.sizes[::-1])}{name}"
            for name in self.grid.names
            if (stack := layout.stacks.get(name))
        )
        rest: dict[str, str | int] = {
            heap.key: _letters(layout.heaps.get(heap.key, ())) for heap in self.heaps
        }
        for key, _, values in self.picks:
            if key in layout.picks and layout.picks[key] != values[0][0]:
                rest[key] = layout.picks[key]
        rest |= {count.key: layout.counts.get(count.key, 0) for count in self.counts}
        parts = (f"{key}-{value}" for key, value in rest.items() if value)
        return "_".join([".".join(stacks) or EMPTY, *parts])

    def read(self, text: str) -> Layout:
        """The inverse of `write`, in any letter case. Raises `UnreadablePosition`."""
        if len(text) > MAX_LENGTH or not (plain := tidy(text)).isprintable():
            raise UnreadablePosition(_UNREADABLE)
        board, *parts = plain.split("_")
        layout = Layout(self._read_stacks(board), {}, {}, {})
        for part in parts:
            key, _, value = part.partition("-")
            is_new = not any(key in known for known in layout[1:])
            if not (is_new and (longer := self._with(layout, key, value.upper()))):
                reason = say("“{part}” has no meaning in this position", part=part[:40])
                raise UnreadablePosition(reason)
            layout = longer
        return layout

    def _read_stacks(self, board: str) -> dict[str, Stack]:
        stacks: dict[str, Stack] = {}
        for written in () if board == EMPTY else board.upper().split("."):
            if not (found := _STACK.fullmatch(written)):
                raise UnreadablePosition(_UNREADABLE)
            if (square := found[3].lower()) not in self.grid.squares:
                raise UnreadablePosition(say("This board has no square {square}", square=square))
            if square in stacks:
                raise UnreadablePosition(say("{square} is named twice", square=square))
            stacks[square] = Stack(int(found[1]), _sizes(found[2])[::-1])
        return stacks

    def _with(self, layout: Layout, key: str, value: str) -> Layout | None:
        if any(heap.key == key for heap in self.heaps) and re.fullmatch(_HEAP, value):
            return layout._replace(heaps={**layout.heaps, key: _sizes(value)})
        if any(pick.key == key and value in dict(pick.values) for pick in self.picks):
            return layout._replace(picks={**layout.picks, key: value})
        if value.isdecimal() and any(
            count.key == key and int(value) <= count.most for count in self.counts
        ):
            return layout._replace(counts={**layout.counts, key: int(value)})
        return None


def _letters(sizes: tuple[int, ...]) -> str:
    return "".join(LETTERS[size] for size in sizes)


def _sizes(letters: str) -> tuple[int, ...]:
    return tuple(SIZE_OF[letter] for letter in letters)

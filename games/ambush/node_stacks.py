"""Ambush's board as the engine sees it: who stands where, how strongly, and what is captured."""

from typing import final

from games.engine.bits import bit, coaster_of, four_turned, lowest, turned
from games.engine.native import i64, mypyc_attr
from games.engine.node import Node
from games.engine.places import RANK

#: A set of squares for each of the four kinds of line.
_ByLine = tuple[i64, i64, i64, i64]


def _strength(sizes: i64) -> i64:
    """A stack is its sizes, two bits each, with the top lowest."""
    strength: i64 = 0
    largest: i64 = 0
    while sizes != 0:
        strength += (sizes & 3) * i64(sizes & 3 >= largest)
        largest = max(largest, sizes & 3)
        sizes >>= 2
    return strength


def _sandwiched(captors: i64, prey: i64, place: i64) -> i64:
    """The prey that lies between a place and a captor."""
    here = bit(place)
    found = _between(here, captors, 1) | _between(here, captors, RANK - 1)
    return prey & (found | _between(here, captors, RANK) | _between(here, captors, RANK + 1))


def _between(one: i64, other: i64, step: i64) -> i64:
    return (one << step & other >> step) | (one >> step & other << step)


@final
@mypyc_attr(acyclic=True)
class Tall:
    """A stack of two or more, ahead of older ones. Nodes share the chain, so none is copied."""

    def __init__(self, place: i64, sizes: i64, older: "Tall | None") -> None:
        self.place = place
        self.sizes = sizes
        self.strength = _strength(sizes)
        self.older = older

    def at(self, place: i64) -> "Tall":
        older = self.older
        return self if self.place == place or older is None else older.at(place)


@mypyc_attr(acyclic=True)
class Stacks(Node):
    """The size of a top pyramid is written in binary across `ones` and `twos`.

    `talls` has the whole stack for each square in `tall`. `pips` is the mover's lead.
    """

    def __init__(
        self, mine: i64, theirs: i64, ones: i64, twos: i64, tall: i64, talls: Tall, pips: i64
    ) -> None:
        self.mine, self.theirs, self.ones, self.twos = mine, theirs, ones, twos
        self.tall, self.talls, self.pips = tall, talls, pips

    def top(self, place: i64) -> i64:
        return (self.ones >> place & 1) | (self.twos >> place & 1) << 1

    def sizes(self, place: i64) -> i64:
        return self.talls.at(place).sizes if self.tall >> place & 1 != 0 else self.top(place)

    def strength(self, place: i64) -> i64:
        return self.talls.at(place).strength if self.tall >> place & 1 != 0 else self.top(place)

    def gains(self, place: i64) -> i64:
        """The pips that the mover would capture by placing each size here, in byte 1, 2 or 3."""
        below, prey = self.sizes(place) << 2, _sandwiched(self.mine, self.theirs, place)
        small, medium, large = _strength(below | 1), _strength(below | 2), _strength(below | 3)
        gains: i64 = 0
        while prey != 0:
            middle = lowest(prey)
            guard = self._guard(middle, place)
            wins = i64(small > guard) << 8 | i64(medium > guard) << 16 | i64(large > guard) << 24
            gains += wins * self.top(middle)
            prey &= prey - 1
        return gains

    def _guard(self, middle: i64, place: i64) -> i64:
        """The strength that an ambush from a place must pass to capture in the middle."""
        return self.strength(middle) - self.strength(2 * middle - place)

    # The rest change a new node, in which the seat that moves has already become `theirs`.

    def place(self, place: i64, size: i64) -> None:
        sizes = self.sizes(place) << 2 | size
        self._put(place, sizes)
        self.theirs |= bit(place)
        prey = _sandwiched(self.theirs, self.mine, place)
        beaten: i64 = 0
        while prey != 0:
            middle = lowest(prey)
            beaten |= i64(self.strength(place) > self._guard(middle, place)) << middle
            prey &= prey - 1
        self._behead(beaten)

    def turn(self, spin: i64, yields: bool) -> bool:
        """Says whether the seat that captures second had a winning sandwich."""
        on = coaster_of(spin)
        moving, before = self.tall & on, self.talls
        self.tall ^= moving
        while moving != 0:
            place = lowest(turned(moving & -moving, spin))
            self.talls = Tall(place, before.at(lowest(moving)).sizes, self.talls)
            self.tall |= bit(place)
            moving &= moving - 1
        self.mine, self.theirs, self.ones, self.twos = four_turned(
            self.mine, self.theirs, self.ones, self.twos, spin
        )
        first, second = (self.mine, self.theirs) if yields else (self.theirs, self.mine)
        # The second seat's sandwiches must win both before the first seat's captures and after.
        made = self._beaten(second, (first, first, first, first), on)
        self._behead(_union(self._beaten(first, (second, second, second, second), on)))
        if _union(made) == 0:
            return False
        self._behead(_union(self._beaten(second & (self.mine | self.theirs), made, on)))
        return True

    def _beaten(self, captors: i64, prey: _ByLine, on: i64) -> _ByLine:
        """For each kind of line, the prey in a winning sandwich across a coaster's edge."""
        return (
            self._beaten_along(captors, prey[0], on, 1),
            self._beaten_along(captors, prey[1], on, RANK - 1),
            self._beaten_along(captors, prey[2], on, RANK),
            self._beaten_along(captors, prey[3], on, RANK + 1),
        )

    def _beaten_along(self, captors: i64, prey: i64, on: i64, step: i64) -> i64:
        prey &= captors << step & captors >> step & ((on ^ on << step) | (on ^ on >> step))
        beaten: i64 = 0
        while prey != 0:
            place = lowest(prey)
            if self.strength(place - step) + self.strength(place + step) > self.strength(place):
                beaten |= bit(place)
            prey &= prey - 1
        return beaten

    def _behead(self, prey: i64) -> None:
        while prey != 0:
            place = lowest(prey)
            self.pips += self.top(place) if self.theirs >> place & 1 != 0 else -self.top(place)
            self._put(place, self.sizes(place) >> 2)
            prey &= prey - 1

    def _put(self, place: i64, sizes: i64) -> None:
        square = bit(place)
        self.ones = self.ones & ~square | (sizes & 1) << place
        self.twos = self.twos & ~square | (sizes >> 1 & 1) << place
        self.tall &= ~square
        if sizes > 3:
            self.tall |= square
            self.talls = Tall(place, sizes, self.talls)
        elif sizes == 0:
            self.mine &= ~square
            self.theirs &= ~square


def _union(lines: _ByLine) -> i64:
    return lines[0] | lines[1] | lines[2] | lines[3]

"""Ambush as the engine sees it. `tests/games/engine/test_nodes.py` holds it to the rules."""

from typing import Final, final

from games.ambush.node_stacks import Stacks, Tall
from games.ambush.node_turnings import closing
from games.engine.bits import BOARD, beside, bit, coaster_of, ground, lowest, mixed, weight
from games.engine.moves import SIZE_AT, SPIN_AT, Moves, place_in, size_in, spin_in
from games.engine.native import i64, mypyc_attr
from games.engine.node import PIP, UNKNOWN, Node
from games.engine.places import RANK

#: The one bit of a move that is Ambush's own: the opponent captures first.
YIELDS: Final = 1 << 12
NO_LOCK: Final = 4

# Where each feature starts, in the order of `games.ambush.weights`.
_GROUND: Final = 0
_BURIED: Final = 18
_FREE: Final = 26
_TEMPO: Final = 34


def _free(reserve: i64) -> i64:
    """Bit 1, 2 or 3 is set if that size is on top of a tree."""
    smalls, mediums, larges = reserve & 15, reserve >> 4 & 15, reserve >> 8
    return i64(smalls > 0) << 1 | i64(mediums > smalls) << 2 | i64(larges > mediums) << 3


def _beyond(captors: i64, prey: i64, step: i64) -> i64:
    return (captors << step & prey) << step | (captors >> step & prey) >> step


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class AmbushNode(Stacks):
    """A reserve holds its smalls in the lowest four bits, then its mediums, then its larges."""

    def __init__(
        self,
        mine: i64,
        theirs: i64,
        ones: i64,
        twos: i64,
        tall: i64,
        talls: Tall,
        pips: i64,
        my_reserve: i64,
        their_reserve: i64,
        locked: i64,
        left: i64,
    ) -> None:
        super().__init__(mine, theirs, ones, twos, tall, talls, pips)
        self.my_reserve, self.their_reserve = my_reserve, their_reserve
        self.locked, self.left = locked, left

    def key(self) -> i64:
        key = mixed(mixed(mixed(mixed(0, self.mine), self.theirs), self.ones), self.twos)
        tall = self.tall
        while tall != 0:
            key = mixed(key, self.sizes(lowest(tall)) << 6 | lowest(tall))
            tall &= tall - 1
        hands = self.my_reserve << 12 | self.their_reserve
        return mixed(key, hands << 12 | self.locked << 8 | self.pips + 64)

    def turns_left(self) -> i64:
        return self.left

    def is_over(self, spare: Moves) -> bool:
        return self.left == 0

    def result(self, spare: Moves) -> i64:
        if self.left > 1:
            return UNKNOWN
        return self.lead() + self.best_gain(spare) if self.left == 1 else self.lead()

    def lead(self) -> i64:
        return self.pips * PIP

    def stage(self) -> i64:
        return 30 - self.left

    def is_all_but_over(self) -> bool:
        return self.left <= 2

    def prospects(self, weights: bytes) -> i64:
        total = weight(weights, _TEMPO + (self.left & 1))
        total += weight(weights, _FREE + (_free(self.my_reserve) >> 1))
        total -= weight(weights, _FREE + (_free(self.their_reserve) >> 1))
        mine, squares = self.mine, self.mine | self.theirs
        while squares != 0:
            place = lowest(squares)
            worth = weight(weights, _GROUND + 3 * ground(place) + self.top(place) - 1)
            total += worth * (2 * (mine >> place & 1) - 1)
            squares &= squares - 1
        squares = self.tall
        while squares != 0:
            place = lowest(squares)
            buried = min(self.talls.at(place).strength - self.top(place), 7)
            total += weight(weights, _BURIED + buried) * (2 * (mine >> place & 1) - 1)
            squares &= squares - 1
        return total

    def add_captures(self, moves: Moves, batch: i64) -> bool:
        """Turnings are slow to find, and an ambush often makes them needless."""
        if batch == 0:
            self._add_ambushes(moves, True)
        else:
            self._add_turnings(moves, True)
        moves.sort()
        return batch == 0

    def add_others(self, moves: Moves, batch: i64) -> bool:
        if batch == 0:
            self._add_ambushes(moves, False)
            self._add_placements(moves)
        else:
            self._add_turnings(moves, False)
        return batch == 0

    def best_gain(self, spare: Moves) -> i64:
        spare.size = 0
        self._add_ambushes(spare, True)
        self._add_turnings(spare, True)
        return spare.top_rank()

    def surely_allows(self, move: i64) -> bool:
        if _free(self.my_reserve) >> size_in(move) & 1 == 0 or move & YIELDS != 0:
            return False
        if spin_in(move) != 0:
            return spin_in(move) >> 2 != self.locked
        return self.theirs >> place_in(move) & 1 == 0

    def after(self, move: i64) -> "AmbushNode":
        child = self._paying(size_in(move))
        if spin_in(move) == 0:
            child.place(place_in(move), size_in(move))
        else:
            child.turn(spin_in(move), move & YIELDS != 0)
            child.locked = spin_in(move) >> 2
        return child

    def after_waiting(self) -> Node:
        return self._paying(lowest(_free(self.my_reserve)))

    def _paying(self, size: i64) -> "AmbushNode":
        return AmbushNode(
            self.theirs,
            self.mine,
            self.ones,
            self.twos,
            self.tall,
            self.talls,
            -self.pips,
            self.their_reserve,
            self.my_reserve - bit(4 * size - 4),
            NO_LOCK,
            self.left - 1,
        )

    def _ambushes(self) -> i64:
        """The squares from which the mover would close a sandwich."""
        mine, theirs = self.mine, self.theirs
        found = _beyond(mine, theirs, 1) | _beyond(mine, theirs, RANK - 1)
        found |= _beyond(mine, theirs, RANK) | _beyond(mine, theirs, RANK + 1)
        return found & BOARD & ~theirs

    def _add_ambushes(self, moves: Moves, capturing: bool) -> None:
        """The placements that close a sandwich: those that win it, or those that do not."""
        squares, free = self._ambushes(), _free(self.my_reserve)
        while squares != 0:
            place = lowest(squares)
            gains, sizes = self.gains(place), free
            while sizes != 0:
                size = lowest(sizes)
                pips = gains >> 8 * size & 255
                if (pips != 0) == capturing:
                    moves.add(size << SIZE_AT | place, pips * PIP + i64(not capturing))
                sizes &= sizes - 1
            squares &= squares - 1

    def _add_placements(self, moves: Moves) -> None:
        """The others, ranked by whether they touch the enemy."""
        room, near = BOARD & ~self.theirs & ~self._ambushes(), beside(self.theirs)
        sizes = _free(self.my_reserve)
        while sizes != 0:
            size, squares = lowest(sizes) << SIZE_AT, room
            while squares != 0:
                place = lowest(squares)
                moves.add(size | place, near >> place & 1)
                squares &= squares - 1
            sizes &= sizes - 1

    def _add_turnings(self, moves: Moves, capturing: bool) -> None:
        once, twice, thrice = closing(self.mine, self.theirs)
        if capturing and once | twice | thrice == 0:
            return
        for coaster in range(i64(4)):
            on = coaster_of(4 * coaster)
            if coaster != self.locked and (not capturing or (once | twice | thrice) & on != 0):
                self._add_orders(moves, 4 * coaster + 1, once & on != 0, capturing)
                self._add_orders(moves, 4 * coaster + 2, twice & on != 0, capturing)
                self._add_orders(moves, 4 * coaster + 3, thrice & on != 0, capturing)

    def _add_orders(self, moves: Moves, spin: i64, closes: bool, capturing: bool) -> None:
        """Yielding is a move only where it changes the result, so where both seats capture."""
        turning = spin << SPIN_AT
        if not closes:
            if not capturing:
                self._add_turning(moves, turning, 0)
            return
        first = self._paying(1)
        is_contested = first.turn(spin, False)
        if (-first.pips > self.pips) == capturing:
            self._add_turning(moves, turning, -first.pips - self.pips)
        if is_contested:
            second = self._paying(1)
            second.turn(spin, True)
            if (-second.pips > self.pips) == capturing and second.key() != first.key():
                self._add_turning(moves, turning | YIELDS, -second.pips - self.pips)

    def _add_turning(self, moves: Moves, turning: i64, pips: i64) -> None:
        sizes = _free(self.my_reserve)
        while sizes != 0:
            moves.add(turning | lowest(sizes) << SIZE_AT, pips * PIP)
            sizes &= sizes - 1

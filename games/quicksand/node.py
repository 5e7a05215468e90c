"""Quicksand as the engine sees it. `tests/games/engine/test_nodes.py` holds it to the rules."""

from typing import Final, final

from games.engine.bits import (
    BOARD,
    around,
    beside,
    bit,
    four_turned,
    lowest,
    mixed,
    nth_spin,
    weight,
)
from games.engine.moves import OWN_AT, SIZE_AT, SPIN_AT, Moves, place_in, size_in, spin_in
from games.engine.native import i64, mypyc_attr
from games.engine.node import ALL, PIP, UNKNOWN, WIN, Node
from games.quicksand.node_outlook import board_worth, reserve_worth
from games.quicksand.node_safety import add_placements, add_spins

_WINNING_SCORE: Final = 15
_QUIET_LIMIT: Final = 100
_LARGE: Final = 3
#: A move's own bits hold each hop's step from place to place, plus this, in five bits.
_STEP_BIAS: Final = 16

# Where each feature starts, in the order of `games.quicksand.weights`.
_STORE: Final = 0
_SCORE: Final = 16
_TEMPO: Final = 31


def _stored(reserve: i64) -> i64:
    """A reserve holds its smalls in the lowest four bits, then its mediums, then its larges."""
    return (reserve & 15) + (reserve >> 4 & 15) + (reserve >> 8)


def _spin(number: i64) -> i64:
    """One of the twelve spins, as part of a move."""
    return nth_spin(number) << SPIN_AT


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class QuicksandNode(Node):
    """A pyramid's size is written in binary across `ones` and `twos`."""

    def __init__(
        self,
        mine: i64,
        theirs: i64,
        ones: i64,
        twos: i64,
        my_reserve: i64,
        their_reserve: i64,
        my_score: i64,
        their_score: i64,
        quiet: i64,
    ) -> None:
        self.mine, self.theirs, self.ones, self.twos = mine, theirs, ones, twos
        self.my_reserve, self.their_reserve = my_reserve, their_reserve
        self.my_score, self.their_score, self.quiet = my_score, their_score, quiet

    def key(self) -> i64:
        key = mixed(mixed(mixed(mixed(0, self.mine), self.theirs), self.ones), self.twos)
        stores = self.my_reserve << 12 | self.their_reserve
        return mixed(key, stores << 24 | self.my_score << 16 | self.their_score << 8 | self.quiet)

    def turns_left(self) -> i64:
        return 2 * _WINNING_SCORE * _QUIET_LIMIT

    def is_over(self, spare: Moves) -> bool:
        return self.result(spare) != UNKNOWN

    def result(self, spare: Moves) -> i64:
        if self.their_score >= _WINNING_SCORE:
            return -WIN
        if self.my_reserve == 0:
            spare.size = 0
            self._add_jumps(spare)
            if spare.size == 0:
                return -WIN
        return 0 if self.quiet >= _QUIET_LIMIT else UNKNOWN

    def lead(self) -> i64:
        return (self.my_score - self.their_score) * PIP

    def stage(self) -> i64:
        return 2 * max(self.my_score, self.their_score)

    def is_all_but_over(self) -> bool:
        return False

    def prospects(self, weights: bytes) -> i64:
        """Only `expert`'s weights go on past the tempo, to what stands where."""
        stores = weight(weights, _STORE + _stored(self.my_reserve))
        stores -= weight(weights, _STORE + _stored(self.their_reserve))
        scores = weight(weights, _SCORE + self.my_score) - weight(
            weights, _SCORE + self.their_score
        )
        worth = 4 * stores + scores + weight(weights, _TEMPO)
        if len(weights) > _TEMPO + 1:
            worth += reserve_worth(weights, self.my_reserve)
            worth -= reserve_worth(weights, self.their_reserve)
            worth += board_worth(weights, self.mine, self.theirs, self.ones, self.twos)
        return worth

    def add_captures(self, moves: Moves, batch: i64) -> bool:
        self._add_jumps_that(moves, True)
        moves.sort()
        wins: i64 = 0
        while wins < moves.size and moves.slots[wins].rank > WIN:
            wins += 1
        moves.repeat(wins, 12)
        for index in range(wins, moves.size):
            moves.slots[index].move |= _spin((index - wins) % 12)
        return False

    def add_others(self, moves: Moves, batch: i64) -> bool:
        """A batch has each placement and jump once, with the spins dealt round among them."""
        self._add_jumps_that(moves, False)
        for smaller in range(i64(_LARGE)):
            if self._has(smaller + 1):
                empty = BOARD & ~(self.mine | self.theirs)
                while empty != 0:
                    moves.add(smaller + 1 << SIZE_AT | lowest(empty), 0)
                    empty &= empty - 1
        for index in range(moves.size):
            moves.slots[index].move |= _spin((5 * index + batch) % 12)
        return batch < 11

    def add_safe(self, moves: Moves, breadth: i64) -> None:
        if self.their_reserve == 0:
            # Any move may win, by leaving them no jump.
            breadth = ALL
        self._add_jumps_that(moves, False)
        jumps = moves.size
        for index in range(jumps):
            jump = moves.slots[index].move
            landed = self.after(jump)
            assert isinstance(landed, QuicksandNode)
            add_spins(moves, breadth, jump, landed.theirs, landed.mine, landed.ones, landed.twos)
        moves.drop(jumps)
        if self.my_reserve != 0:
            mine, theirs, ones, twos = self.mine, self.theirs, self.ones, self.twos
            add_placements(moves, breadth, self.my_reserve, mine, theirs, ones, twos)

    def best_gain(self, spare: Moves) -> i64:
        spare.size = 0
        self._add_jumps(spare)
        return self._gain(spare.top_rank())

    def surely_allows(self, move: i64) -> bool:
        if move == 0 or move >> OWN_AT != 0 or not self._has(size_in(move)):
            return False
        return (self.mine | self.theirs) >> place_in(move) & 1 == 0

    def after(self, move: i64) -> Node:
        mine, theirs, ones, twos = self.mine, self.theirs, self.ones, self.twos
        reserve, score, quiet = self.my_reserve, self.my_score, self.quiet + 1
        place, size, hops = place_in(move), size_in(move), move >> OWN_AT
        if hops == 0:
            reserve -= bit(4 * size - 4)
        else:
            gone = bit(place)
            occupied = (mine | theirs) ^ gone
            while hops != 0:
                step = (hops & 31) - _STEP_BIAS
                place += step
                while occupied >> place & 1 != 0:
                    gone |= bit(place)
                    if mine >> place & 1 != 0:
                        reserve += bit(4 * self._size(place) - 4)
                    else:
                        score, quiet = score + self._size(place), 0
                    place += step
                hops >>= 5
            mine, theirs, ones, twos = mine & ~gone, theirs & ~gone, ones & ~gone, twos & ~gone
        mine, ones, twos = mine | bit(place), ones | (size & 1) << place, twos | size >> 1 << place
        if spin_in(move) != 0:
            mine, theirs, ones, twos = four_turned(mine, theirs, ones, twos, spin_in(move))
        return QuicksandNode(
            theirs, mine, ones, twos, self.their_reserve, reserve, self.their_score, score, quiet
        )

    def after_waiting(self) -> Node | None:
        if _stored(self.my_reserve) < 2:
            return None
        return QuicksandNode(
            self.theirs,
            self.mine,
            self.ones,
            self.twos,
            self.their_reserve,
            self.my_reserve,
            self.their_score,
            self.my_score,
            self.quiet + 1,
        )

    def landings(self, move: i64) -> list[int]:
        """The places where a jump comes down. A placement has none."""
        place, hops = place_in(move), move >> OWN_AT
        occupied = (self.mine | self.theirs) & ~bit(place)
        landings: list[int] = []
        while hops != 0:
            step = (hops & 31) - _STEP_BIAS
            place += step
            while occupied >> place & 1 != 0:
                place += step
            landings.append(place)
            hops >>= 5
        return landings

    def _size(self, place: i64) -> i64:
        return (self.ones >> place & 1) | (self.twos >> place & 1) << 1

    def _has(self, size: i64) -> bool:
        return self.my_reserve >> 4 * size - 4 & 15 != 0

    def _gain(self, pips: i64) -> i64:
        if self.my_score + pips >= _WINNING_SCORE:
            return 2 * WIN
        return pips * PIP

    def _add_jumps_that(self, moves: Moves, capture: bool) -> None:
        self._add_jumps(moves)
        kept: i64 = 0
        for index in range(moves.size):
            slot = moves.slots[index]
            if (slot.rank > 0) == capture:
                moves.slots[kept].move = slot.move
                moves.slots[kept].rank = self._gain(slot.rank)
                kept += 1
        moves.size = kept

    def _add_jumps(self, moves: Moves) -> None:
        """Every jump without its spin, ranked by the pips that it captures."""
        occupied = self.mine | self.theirs
        jumpers = self.mine & beside(occupied)
        while jumpers != 0:
            place = lowest(jumpers)
            size, others = self._size(place), occupied ^ bit(place)
            self._hop(moves, size << SIZE_AT | place, OWN_AT, place, others, others, size, 0)
            jumpers &= jumpers - 1

    def _hop(
        self,
        moves: Moves,
        move: i64,
        shift: i64,
        start: i64,
        occupied: i64,
        unjumped: i64,
        spare: i64,
        pips: i64,
    ) -> None:
        """Add each jump that goes on from `start`, over at most `spare` more pyramids."""
        hurdles = unjumped & around(start)
        while hurdles != 0:
            place = lowest(hurdles)
            hurdles &= hurdles - 1
            step, rest, left, won = place - start, unjumped, spare, pips
            while rest >> place & 1 != 0:
                rest ^= bit(place)
                left -= 1
                won += self._size(place) * (self.theirs >> place & 1)
                place += step
            if left >= 0 and (BOARD & ~occupied) >> place & 1 != 0:
                longer = move | step + _STEP_BIAS << shift
                if left == 0 or size_in(move) == _LARGE:
                    moves.add(longer, won)
                if left > 0:
                    self._hop(moves, longer, shift + 5, place, occupied, rest, left, won)

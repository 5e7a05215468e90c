"""Quicksand as the search sees it: sets of squares as the bits of whole numbers."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from games.bots.tree import POINT, WIN, Tree
from games.coasters import COASTERS, DESTINATIONS, SPINS, SQUARES, Spin
from games.pyramids import LARGE, MEDIUM, SIZES, SMALL, Reserve, opponent, restocked
from games.quicksand.notation import write_move
from games.quicksand.rules import (
    QUIET_LIMIT,
    RAYS,
    WINNING_SCORE,
    Jump,
    Move,
    Placement,
    State,
)


class Node(NamedTuple):
    """A state from the mover's side.

    A pyramid's pips are written in binary across two sets of squares: a small is in `ones`, a
    medium in `twos`, and a large in both.
    """

    mine: int
    theirs: int
    ones: int
    twos: int
    my_reserve: Reserve
    their_reserve: Reserve
    my_score: int
    their_score: int
    quiet: int


#: The pyramid's size, the squares that it stands on, and the set that it jumps: none if placed.
Action = tuple[int, tuple[int, ...], int]
Step = tuple[Action, Spin | None]


def _bits(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def _spin_table(spin: Spin) -> tuple[int, dict[int, int]]:
    """A coaster's squares, and for each subset of them, the bits that the spin flips."""
    flips = {0: 0}
    for square in COASTERS[spin.coaster]:
        flip = 1 << square ^ 1 << DESTINATIONS[spin][square]
        flips |= {subset | 1 << square: flipped ^ flip for subset, flipped in flips.items()}
    return _bits(COASTERS[spin.coaster]), flips


_SPIN_TABLES = {spin: _spin_table(spin) for spin in SPINS}
#: For each square, the neighbours that a hop from it could pass over.
_HURDLES = tuple(_bits(ray[0] for ray in RAYS[square]) for square in SQUARES)

#: The worth of a store, by its pyramids. With none, a player must jump, however badly, or lose.
_SLACK = (0, 150, 230, 280, 310, 330, 345, 355, 360, 365, 370, 375, 380, 385, 390, 395)

_restocked = cache(restocked)


@cache
def _rays(square: int, hurdles: int) -> tuple[tuple[tuple[int, int, int, int], ...], ...]:
    """The hops along each ray that starts with a hurdle: length, run, landing and its bit."""
    return tuple(
        tuple(
            (length, _bits(ray[:length]), ray[length], 1 << ray[length])
            for length in range(1, min(len(ray), LARGE + 1))
        )
        for ray in RAYS[square]
        if hurdles >> ray[0] & 1
    )


def _jumps(node: Node, jumpers: int) -> list[Action]:
    """Every jump by the pyramids on a set of squares."""
    ones, twos, occupied = node.ones, node.twos, node.mine | node.theirs
    found: list[Action] = []
    while jumpers:
        square = jumpers.bit_length() - 1
        bit = 1 << square
        jumpers ^= bit
        if occupied & _HURDLES[square]:
            size = (1 if ones & bit else 0) + (2 if twos & bit else 0)
            _extend(found, occupied ^ bit, size, size, (square,), 0)
    return found


def _can_jump(node: Node) -> bool:
    # One pyramid at a time, because the first that is tried usually can.
    mine = node.mine
    while mine:
        bit = mine & -mine
        if _jumps(node, bit):
            return True
        mine ^= bit
    return False


def _extend(
    found: list[Action], occupied: int, size: int, spare: int, path: tuple[int, ...], jumped: int
) -> None:
    """Add each jump that goes on from `path`, over at most `spare` more pyramids."""
    start = path[-1]
    for hops in _rays(start, occupied & _HURDLES[start]):
        for length, run, landing, bit in hops:
            if occupied & bit:
                continue
            if length <= spare and not run & jumped:
                if length == spare or size == LARGE:
                    found.append((size, (*path, landing), jumped | run))
                if length < spare:
                    _extend(found, occupied, size, spare - length, (*path, landing), jumped | run)
            break


def _pips(node: Node, squares: int) -> int:
    return (squares & node.ones).bit_count() + 2 * (squares & node.twos).bit_count()


def _endings(node: Node, pips: int) -> tuple[Spin | None, ...]:
    """The spins that may follow a jump that captures so many pips."""
    return SPINS if node.my_score + pips < WINNING_SCORE else (None,)


class QuicksandTree(Tree[State, Node, Step]):
    """A running game's value is the lead in pips, and the room to go on placing."""

    def root(self, state: State) -> Node:
        me, other = state.mover, opponent(state.mover)
        pyramids = [(square, each) for square, each in enumerate(state.board) if each]
        return Node(
            _bits(square for square, each in pyramids if each.seat == me),
            _bits(square for square, each in pyramids if each.seat == other),
            _bits(square for square, each in pyramids if each.size != MEDIUM),
            _bits(square for square, each in pyramids if each.size != SMALL),
            state.reserves[me - 1],
            state.reserves[other - 1],
            state.scores[me - 1],
            state.scores[other - 1],
            state.quiet,
        )

    def write(self, step: Step) -> str:
        (size, path, jumped), spin = step
        return write_move(Move(Jump(path) if jumped else Placement(size, path[0]), spin))

    def steps(self, node: Node) -> Iterator[Step]:
        occupied = node.mine | node.theirs
        sizes = [size for size in SIZES if node.my_reserve[size - 1]]
        for square in SQUARES:
            if not occupied >> square & 1:
                for size in sizes:
                    placement = size, (square,), 0
                    for spin in SPINS:
                        yield placement, spin
        for jump in _jumps(node, node.mine):
            for ending in _endings(node, _pips(node, jump[2] & node.theirs)):
                yield jump, ending

    def captures(self, node: Node) -> Iterator[tuple[int, Step]]:
        theirs = node.theirs
        gains = [
            (_pips(node, prey), jump)
            for jump in _jumps(node, node.mine)
            if (prey := jump[2] & theirs)
        ]
        for pips, jump in sorted(gains, reverse=True):
            for spin in _endings(node, pips):
                yield pips * POINT if spin else 2 * WIN, (jump, spin)

    def surely_allows(self, node: Node, step: Step) -> bool:
        (size, path, jumped), _ = step
        if jumped or not node.my_reserve[size - 1]:
            return False
        return not (node.mine | node.theirs) >> path[0] & 1

    def after(self, node: Node, step: Step) -> Node:
        mine, theirs, ones, twos, reserve, their_reserve, score, their_score, quiet = node
        (size, path, jumped), spin = step
        quiet += 1
        if jumped:
            if own := jumped & mine:
                reserve = (
                    reserve[0] + (own & ~twos).bit_count(),
                    reserve[1] + (own & ~ones).bit_count(),
                    reserve[2] + (own & ones & twos).bit_count(),
                )
            if prey := jumped & theirs:
                score, quiet = score + _pips(node, prey), 0
            kept = ~(jumped | 1 << path[0])
            mine, theirs, ones, twos = mine & kept, theirs & kept, ones & kept, twos & kept
        else:
            reserve = _restocked(reserve, size, -1)
        landing = 1 << path[-1]
        mine |= landing
        if size != MEDIUM:
            ones |= landing
        if size != SMALL:
            twos |= landing
        if spin:
            coaster, flips = _SPIN_TABLES[spin]
            mine ^= flips[mine & coaster]
            theirs ^= flips[theirs & coaster]
            ones ^= flips[ones & coaster]
            twos ^= flips[twos & coaster]
        return Node(theirs, mine, ones, twos, their_reserve, reserve, their_score, score, quiet)

    def result(self, node: Node) -> int | None:
        if node.their_score >= WINNING_SCORE or not (any(node.my_reserve) or _can_jump(node)):
            return -WIN
        return 0 if node.quiet >= QUIET_LIMIT else None

    def lead(self, node: Node) -> int:
        return (node.my_score - node.their_score) * POINT

    def estimate(self, node: Node) -> int:
        slack = _SLACK[sum(node.my_reserve)] - _SLACK[sum(node.their_reserve)]
        return self.lead(node) + slack

    def horizon(self, node: Node) -> int:
        return QUIET_LIMIT

"""Ambush as the search sees it: the rules' own board, with a quick way to find captures."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.ambush.notation import write_move
from games.ambush.rules import (
    LINES,
    LINES_CROSSING,
    Board,
    Move,
    Placement,
    Sandwich,
    State,
    Turning,
    after_placing,
    after_turning,
    free_sizes,
    topped,
)
from games.bots.tree import POINT, Tree
from games.coasters import DESTINATIONS, SPINS, SQUARES, Spin
from games.pyramids import SIZES, Reserve, opponent, restocked


class Node(NamedTuple):
    """A state from the mover's side. `lead` is the mover's score less the opponent's."""

    board: Board
    seat: int
    mine: Reserve
    theirs: Reserve
    locked: str | None
    lead: int


def _ends_after_spins(middle: int) -> dict[int, list[tuple[int, Spin]]]:
    """The pairs of squares that a spin brings to the two sides of the stack now on `middle`."""
    pairs: dict[int, list[tuple[int, Spin]]] = {}
    for spin in SPINS:
        for line in LINES_CROSSING[spin.coaster]:
            first, between, last = map(DESTINATIONS[spin].index, line)
            if between == middle:
                pairs.setdefault(min(first, last), []).append((max(first, last), spin))
    return pairs


_ENDS = tuple(
    tuple((first, last) for first, between, last in LINES if between == middle)
    for middle in SQUARES
)
_ENDS_AFTER_SPINS = tuple(tuple(_ends_after_spins(middle).items()) for middle in SQUARES)
# Play in the middle first: it refutes more, and so prunes more.
_CENTRE_FIRST = sorted(SQUARES, key=lambda square: -len(_ENDS_AFTER_SPINS[square]))
_PLACEMENTS = {size: tuple(Placement(size, square) for square in SQUARES) for size in SIZES}

#: The worth of a pip of strength on the board, where it both defends and flanks.
_PRESENCE = POINT // 20

_free_sizes = cache(free_sizes)
_restocked = cache(restocked)


class AmbushTree(Tree[State, Node, Move]):
    """The value of a game is its lead in pips: the largest lead is also the surest win."""

    def root(self, state: State) -> Node:
        me, other = state.mover - 1, opponent(state.mover) - 1
        lead = state.scores[me] - state.scores[other]
        reserves = state.reserves
        return Node(state.board, state.mover, reserves[me], reserves[other], state.locked, lead)

    def write(self, step: Move) -> str:
        return write_move(step)

    def steps(self, node: Node) -> Iterator[Move]:
        board, seat, sizes = node.board, node.seat, _free_sizes(node.mine)
        for square in _CENTRE_FIRST:
            if (stack := board[square]) is None or stack.seat == seat:
                for size in sizes:
                    yield _PLACEMENTS[size][square]
        for spin in SPINS:
            if spin.coaster != node.locked:
                for yields, _ in _orders(board, seat, spin):
                    for size in sizes:
                        yield Turning(size, spin, yields)

    def captures(self, node: Node) -> list[tuple[int, Move]]:
        board, seat, sizes = node.board, node.seat, _free_sizes(node.mine)
        # Each square's strength: above zero for the mover, and below for the opponent.
        powers = [
            0 if not stack else stack.strength if stack.seat == seat else -stack.strength
            for stack in board
        ]
        enemies = [square for square in SQUARES if powers[square] < 0]
        found: list[tuple[int, Move]] = []
        for placement, pips in _placement_gains(board, powers, enemies, seat, sizes).items():
            found.append((pips * POINT, placement))
        for spin in _capturing_spins(powers, enemies):
            if spin.coaster != node.locked:
                for yields, pips in _orders(board, seat, spin):
                    if pips > 0:
                        found += [(pips * POINT, Turning(size, spin, yields)) for size in sizes]
        found.sort(key=lambda capture: -capture[0])
        return found

    def surely_allows(self, node: Node, step: Move) -> bool:
        if step.size not in _free_sizes(node.mine):
            return False
        if isinstance(step, Turning):
            return not step.yields and step.spin.coaster != node.locked
        stack = node.board[step.square]
        return stack is None or stack.seat == node.seat

    def after(self, node: Node, step: Move) -> Node:
        board, seat, mine, theirs, _, lead = node
        if isinstance(step, Placement):
            board, sandwiches = after_placing(board, seat, step)
            locked = None
        else:
            first = opponent(seat) if step.yields else seat
            board, sandwiches = after_turning(board, step.spin, first)
            locked = step.spin.coaster
        if sandwiches:
            lead += _net_pips(sandwiches, seat)
        return Node(board, opponent(seat), theirs, _restocked(mine, step.size, -1), locked, -lead)

    def result(self, node: Node) -> int | None:
        return None if any(node.mine) else node.lead * POINT

    def lead(self, node: Node) -> int:
        return node.lead * POINT

    def estimate(self, node: Node) -> int:
        seat = node.seat
        presence = sum(
            [
                stack.strength if stack.seat == seat else -stack.strength
                for stack in node.board
                if stack
            ]
        )
        return node.lead * POINT + presence * _PRESENCE

    def horizon(self, node: Node) -> int:
        return sum(node.mine) + sum(node.theirs)


def _placement_gains(
    board: Board, powers: list[int], enemies: list[int], seat: int, sizes: tuple[int, ...]
) -> dict[Placement, int]:
    gains: dict[Placement, int] = {}
    for middle in enemies:
        enemy = board[middle]
        assert enemy
        for first, last in _ENDS[middle]:
            one, other = powers[first], powers[last]
            if one < 0 or other < 0 or not (one or other):
                continue
            for square, support in ((first, other), (last, one)):
                if support:
                    for size in sizes:
                        if support + topped(board[square], seat, size).strength > enemy.strength:
                            placement = _PLACEMENTS[size][square]
                            gains[placement] = gains.get(placement, 0) + enemy.sizes[-1]
    return gains


def _capturing_spins(powers: list[int], enemies: list[int]) -> dict[Spin, None]:
    # A dictionary, because a set of strings would make a seeded game depend on the process.
    return {
        spin: None
        for middle in enemies
        for first, partners in _ENDS_AFTER_SPINS[middle]
        if powers[first] > 0
        for last, spin in partners
        if powers[last] > 0 and powers[first] + powers[last] + powers[middle] > 0
    }


def _orders(board: Board, seat: int, spin: Spin) -> Iterator[tuple[bool, int]]:
    """For each legal order of a spin's captures, whether it yields, and the mover's net pips."""
    result, sandwiches = after_turning(board, spin, seat)
    yield False, _net_pips(sandwiches, seat)
    if sandwiches:
        otherwise, sandwiches = after_turning(board, spin, opponent(seat))
        if otherwise != result:
            yield True, _net_pips(sandwiches, seat)


def _net_pips(sandwiches: list[Sandwich], seat: int) -> int:
    return sum([each.prize if each.captor == seat else -each.prize for each in sandwiches])

"""The six pieces of advice that Quicksand's designer gives, put to the test.

python -m tests.benchmarks.advice [counts | matches] [--games N] [--seed N]

`counts` watches a player that knows no advice play itself. `matches` sets it against a twin that
follows one piece. Both search to a fixed depth, so a seed gives the same figures on any machine.
"""

import argparse
from collections import Counter, defaultdict
from random import Random

from games import game
from games.coasters import COASTERS, GRID
from games.engine.bits import BOARD, beside, bit, count, turned
from games.engine.moves import OWN_AT, Moves, place_in, size_in, spin_in
from games.engine.node import ALL, PIP
from games.engine.places import place_of
from games.engine.thought import Thought, legal_moves
from games.engine.translation import packed_squares
from games.pyramids import LARGE, MEDIUM, SMALL
from games.quicksand.node_reach import between, captors
from games.quicksand.notation import read_move
from games.quicksand.rules import BETWEEN, Jump, jumped_by, jumpers
from tests.benchmarks.selfplay import match, opening, play, told

KEY = "quicksand"
BOT = game(KEY).bot()
#: Its own move and the reply, and then two captures.
DEPTH = 2
#: How many of the moves that lose nothing at once it looks at.
BREADTH = 100
#: What a follower adds to the worth of an advised move.
LIKING = PIP // 3
CROWD = 10

NAMES = {SMALL: "small", MEDIUM: "medium", LARGE: "large"}
_KINDS = ("corner", "side", "corner", "side", "centre", "side", "corner", "side", "corner")
#: Where each square lies on its coaster, which no turn changes.
KIND = {at: kind for each in COASTERS.values() for at, kind in zip(each, _KINDS, strict=True)}


def indifferent(node, move):
    return 0


def player(liking=indifferent):
    """It values pips and a full store, and knows nothing of sizes or squares."""
    habits = BOT.habits._replace(is_choosy=True)

    def choose(state, rng):
        root, captures, safe = BOT.root(state), Moves(), Moves()
        root.add_captures(captures, 0)
        root.add_safe(safe, ALL)
        quiet = safe.as_list() or legal_moves(root)
        moves = captures.as_list() + rng.sample(quiet, min(BREADTH, len(quiet)))
        rng.shuffle(moves)
        thought = Thought(root, moves, habits, 1 << 60, bool)
        for option in thought.options:
            option.bias = LIKING * liking(root, option.moves[0])
        thought.sort()
        return BOT.write(root, thought.best(DEPTH).move)

    return choose


def placed(move):
    """The size that a move places, or 0."""
    return 0 if move >> OWN_AT else size_in(move)


def on(kind):
    squares = packed_squares(square for square in KIND if KIND[square] == kind)
    return lambda node, move: bool(placed(move) and squares >> place_in(move) & 1)


def keeps_mediums(node, move):
    return -(placed(move) == MEDIUM and count(node.mine | node.theirs) < CROWD)


def small_at_medium(node, move):
    if placed(move) != SMALL:
        return False
    after = node.after(move)
    small = turned(bit(place_in(move)), spin_in(move))
    empty = BOARD & ~(after.mine | after.theirs)
    return bool(after.mine & ~after.ones & between(small, empty))


def clusters(node, move):
    """A pyramid beside one's own large, or a large beside one's own pyramid."""
    friends = node.mine if placed(move) == LARGE else node.mine & node.ones & node.twos
    new = turned(bit(place_in(move)), spin_in(move))
    return bool(placed(move) and new & beside(turned(friends, spin_in(move))))


def avoids_refilling(node, move):
    """Twice as keen, since the search already values a full store."""
    is_own_jump = not placed(move) and node.after(move).their_score == node.my_score
    return -2 * is_own_jump


HABITS = {
    "follows nothing": indifferent,
    "places larges first": lambda node, move: placed(move) == LARGE,
    f"keeps its mediums until {CROWD} pyramids stand": keeps_mediums,
    "threatens a medium with a small": small_at_medium,
    "places on a coaster's corners": on("corner"),
    "places on a coaster's centre": on("centre"),
    "builds clusters around its larges": clusters,
    "avoids jumping only its own": avoids_refilling,
}


def _lengths(hops):
    """How many pyramids each whole jump passes over."""
    for hop in hops:
        if hop.final:
            yield len(hop.run)
        yield from (len(hop.run) + more for more in _lengths(hop.onward))


def _crowd(state):
    return f"{'under' if sum(map(bool, state.board)) < CROWD else 'at least'} {CROWD} on the board"


def mobility(state):
    longest = {at: max(_lengths(hops)) for at, _, hops in jumpers(state)}
    for at, pyramid in enumerate(state.board):
        if pyramid and pyramid.seat == state.mover:
            yield f"can jump: {NAMES[pyramid.size]}, {_crowd(state)}", at in longest
            near = sum(bool(state.board[each]) for each in GRID.beside[at])
            if pyramid.size == LARGE and near:
                label = f"can jump several: large, {near if near < 3 else '3 or more'} beside it"
                yield label, longest.get(at, 0) > 1


def threats(state):
    """Every way to place a small so that it could jump an enemy: can that one capture first?"""
    board, node = state.board, BOT.root(state)
    for (near, far), (at, *more) in BETWEEN.items():
        victim = board[at]
        if victim and victim.seat != state.mover and not (more or board[near] or board[far]):
            small = bit(place_of(near))
            able = captors(node.theirs, node.mine | small, node.ones | small, node.twos)
            label = f"strikes before a small: {NAMES[victim.size]}, {_crowd(state)}"
            yield label, able >> place_of(at) & 1


def takings(state, move):
    """The pips that each pyramid wins or loses by a move."""
    action = move.action
    jumped = jumped_by(state.board, action) if isinstance(action, Jump) else []
    taken = {at: each.size for at, each in jumped if each.seat != state.mover}
    for at, pyramid in enumerate(state.board):
        if not pyramid:
            continue
        if pyramid.seat == state.mover:
            verb, pips = "won", sum(taken.values()) if taken and action.path[0] == at else 0
        else:
            verb, pips = "lost", taken.get(at, 0)
        yield f"pips {verb} by size: {NAMES[pyramid.size]}", pips
        yield f"pips {verb} by square: {KIND[at]}", pips


def watched_game(seed):
    """What one game shows, as pairs of a label and a number."""
    seen, plain = [], player()

    def watched(state, rng):
        move = plain(state, rng)
        seen.extend([*mobility(state), *threats(state), *takings(state, read_move(move))])
        return move

    end = play(KEY, (watched, watched), Random(seed), opening(KEY, seed))[-1]
    return [*seen, ("games lost for want of a move", game(KEY).outcome(end).reason == "stuck")]


def counts(games, seed):
    sums, sizes = defaultdict(Counter), defaultdict(Counter)
    for number in range(games):
        for label, value in watched_game(f"{seed}/{number}"):
            sums[label][number] += value
            sizes[label][number] += 1
    for label in sorted(sums):
        print(f"{label}: {in_a_hundred(sums[label], sizes[label])}", flush=True)


def in_a_hundred(sums, sizes):
    """A rate with its 95% margin. The turns of one game are alike, so the game is the sample."""
    rate = sums.total() / sizes.total()
    spread = sum((sums[number] - rate * sizes[number]) ** 2 for number in sizes)
    return f"{100 * rate:.1f} ±{196 * spread**0.5 / sizes.total():.1f} in 100, of {sizes.total()}"


def matches(games, seed):
    for name, liking in HABITS.items():
        print(f"{name}: {told(match(KEY, player(liking), player(), games, seed))}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {"counts": counts, "matches": matches}
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    for name in [given.part] if given.part else parts:
        parts[name](given.games, given.seed)


if __name__ == "__main__":
    main()

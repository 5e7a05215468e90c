"""The computer player of Ambush."""

from collections.abc import Hashable

from games.ambush.node import NO_LOCK, YIELDS, AmbushNode
from games.ambush.node_stacks import Tall
from games.ambush.notation import write_move
from games.ambush.rules import TURNS, Placement, State, Turning, free_sizes
from games.ambush.weights import WEIGHTS
from games.bots.engine_bot import EngineBot
from games.bots.levels import Level
from games.engine.habits import Habits
from games.engine.moves import place_in, size_in, spin_in
from games.engine.node import Node
from games.engine.places import place_of, square_of
from games.engine.thought import legal_moves
from games.engine.translation import COASTER_NAMES, packed_reserve, packed_squares, spin_of
from games.engine.weights import by_stage
from games.pyramids import MEDIUM, SMALL, for_seat, opponent, restocked


class AmbushBot(EngineBot[State]):
    """The value of a game is its lead in pips: the largest lead is also the surest win."""

    habits = Habits(
        by_stage(WEIGHTS), exchange=3, futility=60, waiting=2, patience=4, width=8, learns=True
    )
    ladder = {
        "beginner": Level(0, care=0, greed=0.4, haze=300),
        "easy": Level(0, care=0, greed=0.6, haze=300),
        "casual": Level(1000, 1, care=0.2, greed=0.8, haze=200),
        "steady": Level(1000, 1, care=0.66, greed=0.9, haze=200),
        "medium": Level(1000, 1, care=0.93, haze=150),
        "sharp": Level(1000, 2, haze=130),
        "tough": Level(3000, 3, haze=30),
        "hard": Level(10_000),
        "master": Level(160_000, stretch=1.7),
        "expert": Level(None),
    }

    def candidates(self, root: Node) -> list[int]:
        """A seat that only ever turns coasters can force 0-0. This one plays to win."""
        assert isinstance(root, AmbushNode)
        is_stalling = root.mine == 0 and root.pips == 0 and not root.is_all_but_over()
        return [move for move in legal_moves(root) if not (is_stalling and spin_in(move))]

    def gist(self, root: Node, move: int) -> Hashable:
        """The square or the coaster's turn, whatever the size. Turns that move nothing are one."""
        if not (spin := spin_of(move)):
            return place_in(move)
        after = root.after(move)
        assert isinstance(root, AmbushNode)
        assert isinstance(after, AmbushNode)
        before = (root.mine, root.theirs, root.ones, root.twos)
        return None if (after.theirs, after.mine, after.ones, after.twos) == before else spin

    def after_pass(self, state: State) -> State:
        """The pyramids in hand say whose turn it is, so a pass costs one."""
        reserve = state.reserves[state.mover - 1]
        poorer = restocked(reserve, min(free_sizes(reserve)), -1)
        return state._replace(reserves=for_seat(state.reserves, state.mover, poorer), locked=None)

    def root(self, state: State) -> Node:
        me, other = state.mover, opponent(state.mover)
        stacks = {square: stack for square, stack in enumerate(state.board) if stack}
        talls = Tall(0, 0, None)
        for square, stack in stacks.items():
            if len(stack.sizes) > 1:
                sizes = sum(size << 2 * level for level, size in enumerate(stack.sizes[::-1]))
                talls = Tall(place_of(square), sizes, talls)
        return AmbushNode(
            packed_squares(square for square in stacks if stacks[square].seat == me),
            packed_squares(square for square in stacks if stacks[square].seat == other),
            packed_squares(square for square in stacks if stacks[square].sizes[-1] != MEDIUM),
            packed_squares(square for square in stacks if stacks[square].sizes[-1] != SMALL),
            packed_squares(square for square in stacks if len(stacks[square].sizes) > 1),
            talls,
            state.scores[me - 1] - state.scores[other - 1],
            packed_reserve(state.reserves[me - 1]),
            packed_reserve(state.reserves[other - 1]),
            COASTER_NAMES.index(state.locked) if state.locked else NO_LOCK,
            TURNS - state.played,
        )

    def write(self, node: Node, move: int) -> str:
        if spin := spin_of(move):
            return write_move(Turning(size_in(move), spin, bool(move & YIELDS)))
        return write_move(Placement(size_in(move), square_of(place_in(move))))

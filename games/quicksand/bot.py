"""The computer player of Quicksand."""

from collections.abc import Hashable

from games.bots.engine_bot import EngineBot
from games.bots.levels import Level
from games.engine.habits import Habits
from games.engine.moves import place_in, size_in
from games.engine.node import Node
from games.engine.places import square_of
from games.engine.translation import packed_reserve, packed_squares, spin_of
from games.engine.weights import by_stage
from games.pyramids import MEDIUM, SMALL, opponent
from games.quicksand import expert_weights
from games.quicksand.node import QuicksandNode
from games.quicksand.notation import write_move
from games.quicksand.rules import Jump, Move, Placement, State
from games.quicksand.weights import WEIGHTS

#: A game is long, so a little more care or depth would nearly always win it. These keep it close.
_EASE, _STRETCH = 0.06, 1.7
#: The other levels are spaced by their nodes, so a better search would move them all.
_EXPERT = Habits(
    by_stage(expert_weights.WEIGHTS),
    exchange=2,
    futility=120,
    waiting=2,
    patience=20,
    width=30,
    learns=True,
    is_choosy=True,
)


class QuicksandBot(EngineBot[State]):
    """A running game's value is the lead in pips, and the room to go on placing."""

    habits = Habits(
        by_stage(WEIGHTS), exchange=2, futility=30, waiting=2, patience=20, width=30, learns=True
    )
    ladder = {
        "easy": Level(0, care=0, greed=0.6, haze=300),
        "casual": Level(3000, 1, care=0.24, greed=0.7, haze=200, ease=_EASE),
        "steady": Level(3000, 1, care=0.52, greed=0.8, haze=200, ease=_EASE),
        "careful": Level(3000, 1, care=0.77, haze=150, ease=_EASE),
        "medium": Level(3000, 1, care=1.0, haze=100, ease=_EASE),
        "sharp": Level(25_000, care=0.95, haze=25, ease=0.12, stretch=_STRETCH),
        "hard": Level(100_000, stretch=_STRETCH),
        "fierce": Level(750_000, stretch=3.3),
        "master": Level(3_000_000, stretch=2),
        "expert": Level(None, habits=_EXPERT),
    }

    def gist(self, root: Node, move: int) -> Hashable:
        """The square placed on, whatever the size, or the jump. The coaster's turn is a detail."""
        assert isinstance(root, QuicksandNode)
        return place_in(move), *root.landings(move)

    def after_pass(self, state: State) -> State:
        return state._replace(played=state.played + 1)

    def root(self, state: State) -> Node:
        me, other = state.mover, opponent(state.mover)
        pyramids = [(square, each) for square, each in enumerate(state.board) if each]
        return QuicksandNode(
            packed_squares(square for square, each in pyramids if each.seat == me),
            packed_squares(square for square, each in pyramids if each.seat == other),
            packed_squares(square for square, each in pyramids if each.size != MEDIUM),
            packed_squares(square for square, each in pyramids if each.size != SMALL),
            packed_reserve(state.reserves[me - 1]),
            packed_reserve(state.reserves[other - 1]),
            state.scores[me - 1],
            state.scores[other - 1],
            state.quiet,
        )

    def write(self, node: Node, move: int) -> str:
        assert isinstance(node, QuicksandNode)
        path = tuple(map(square_of, (place_in(move), *node.landings(move))))
        action = Jump(path) if len(path) > 1 else Placement(size_in(move), path[0])
        return write_move(Move(action, spin_of(move)))

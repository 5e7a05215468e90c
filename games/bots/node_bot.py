"""The engine's bot for a game that is written in plain Python."""

from games.bots.engine_bot import EngineBot
from games.bots.levels import Level
from games.core import Game, State
from games.engine.adapter import Adapter, adapted
from games.engine.game_node import GameNode
from games.engine.habits import NEVER, Habits
from games.engine.node import Node
from games.engine.weights import packed


class NodeBot(EngineBot[State]):
    """Gives a game its levels, analysis and review. Return one from `Game.bot`."""

    # Which short cuts are safe depends on the game, so it takes none.
    habits = Habits(
        [packed([1])],
        exchange=2,
        futility=NEVER,
        waiting=0,
        patience=NEVER,
        width=NEVER,
        learns=True,
        nodes_per_poll=1,
    )
    ladder = {
        "easy": Level(0, care=0, greed=0.6, haze=300),
        "casual": Level(500, 1, care=0.3, greed=0.8, haze=200),
        "steady": Level(500, 1, care=0.66, greed=0.9, haze=200),
        "medium": Level(500, 1, care=0.93, haze=150),
        "hard": Level(2000),
        "expert": Level(None),
    }

    def __init__(self, game: Game[State], node: type[GameNode[State]] = GameNode) -> None:
        self._game, self._node = game, node

    def root(self, state: State) -> Node:
        return adapted(self._node(self._game, state, self._game.awaited(state)[0]))

    def write(self, node: Node, move: int) -> str:
        assert isinstance(node, Adapter)
        return node.text(move)

"""What a game in which two seats take turns must offer, for the shared search to play it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from games.core import State

#: Values are whole numbers, from the mover's side. This is the worth of one point of score.
POINT = 100
#: The worth of a won game, and more than any lead in a running one.
WIN = 30 * POINT

Node = TypeVar("Node", bound=Hashable)
Step = TypeVar("Step", bound=Hashable)


class Tree(ABC, Generic[State, Node, Step]):
    """A game in the form that is quickest to search: nodes for states, and steps for moves."""

    @abstractmethod
    def root(self, state: State) -> Node:
        """The node for a state."""

    @abstractmethod
    def write(self, step: Step) -> str:
        """A step as a move in canonical spelling."""

    @abstractmethod
    def steps(self, node: Node) -> Iterable[Step]:
        """Every legal step."""

    @abstractmethod
    def captures(self, node: Node) -> Iterable[tuple[int, Step]]:
        """The steps that raise the mover's lead, each after its gain, the greatest first."""

    @abstractmethod
    def surely_allows(self, node: Node, step: Step) -> bool:
        """Whether another node's step is legal here. It may say no where that is slow to tell."""

    @abstractmethod
    def after(self, node: Node, step: Step) -> Node:
        """The node that a step leads to, in which the other seat moves."""

    @abstractmethod
    def result(self, node: Node) -> int | None:
        """The value of a finished game, or `None` for a running one."""

    @abstractmethod
    def lead(self, node: Node) -> int:
        """The mover's score less the opponent's, as a value."""

    def estimate(self, node: Node) -> int:
        """The value of a running game at a glance, as a strong player sees it."""
        return self.lead(node)

    @abstractmethod
    def horizon(self, node: Node) -> int:
        """A number of turns beyond which it is pointless to look."""

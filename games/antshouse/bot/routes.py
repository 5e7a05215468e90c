"""The shortest way to the finish, round the cones or, failing that, through them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from games.antshouse.course import GOALS, HOMES
from games.antshouse.state import GRID, State

#: What a cone that must be burnt adds to a way's cost, in which a step counts one. It is more
#: than any detour, so `divmod(cost, BURN)` gives the cones and the steps.
BURN = 256


class Route(NamedTuple):
    """By square: the cost of finishing from there, and of stepping there."""

    costs: tuple[int, ...]
    tolls: tuple[int, ...]
    #: The cost of finishing for a new ant.
    restart: int

    def onward(self, square: int) -> list[int]:
        """The steps that start a cheapest way from a square."""
        costs, tolls, _ = self
        return [step for step in GRID.beside[square] if costs[step] + tolls[step] == costs[square]]


def route(state: State, seat: int) -> Route:
    """The way that lies ahead of a seat, as the cones and its load are now."""
    return _route(state.route, state.start, state.cones, seat, seat in state.laden)


def best_steps(way: Route, steps: Iterable[int]) -> list[int]:
    """Those of `steps` that leave the least to do."""
    costs = {step: way.costs[step] for step in steps}
    least = min(costs.values(), default=0)
    return [step for step, cost in costs.items() if cost == least]


@lru_cache(maxsize=1024)
def _route(
    kind: str, start: str, cones: tuple[tuple[int, int], ...], seat: int, laden: bool
) -> Route:
    tolls = [1] * len(GRID.names)
    for square, _ in cones:
        tolls[square] += BURN
    home, goal = HOMES[start][seat], GOALS[start][seat]
    if kind == "one-way":
        costs = outward = _spread(dict.fromkeys(goal, 0), tolls)
    else:
        homeward = _spread(dict.fromkeys(home, 0), tolls)
        outward = _spread({square: homeward[square] for square in goal}, tolls)
        costs = homeward if laden else outward
    restart = min(outward[square] + tolls[square] - 1 for square in home)
    return Route(costs, tuple(tolls), restart)


def _spread(ends: Mapping[int, int], tolls: list[int]) -> tuple[int, ...]:
    """Dijkstra's algorithm, from the squares where a way ends back to every other."""
    costs = dict(ends)
    frontier = [(cost + tolls[square], square) for square, cost in ends.items()]
    heapify(frontier)
    while frontier:
        cost, square = heappop(frontier)
        for before in GRID.beside[square]:
            if before not in costs:
                costs[before] = cost
                heappush(frontier, (cost + tolls[before], before))
    return tuple([costs[square] for square in range(len(tolls))])

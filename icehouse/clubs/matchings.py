"""Ways to pair off everybody in a graph: the cheapest ones, and several that share no pair."""

import heapq
from collections.abc import Collection, Iterator, Mapping
from random import Random

#: Two nodes that may be paired, the lower first.
Edge = tuple[int, int]
Matching = frozenset[Edge]

_STEPS_PER_PLACE = 60
#: How often a step of the search is taken at random, to get it out of a dead end.
_NOISE = 0.03


def edge(one: int, other: int) -> Edge:
    return (one, other) if one < other else (other, one)


def cheapest(nodes: Collection[int], costs: Mapping[Edge, int]) -> Matching | None:
    """The perfect matching of least cost, if there is any."""
    import networkx  # It is large, and only a Swiss needs it.

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    found = frozenset(edge(*pair) for pair in networkx.min_weight_matching(graph))
    return found if 2 * len(found) == len(nodes) else None


def cheapest_first(nodes: Collection[int], costs: Mapping[Edge, int]) -> Iterator[Matching]:
    """Every perfect matching in order of cost, each found only when asked for (Murty's method)."""
    queue: list[tuple[int, list[Edge], list[Edge], list[Edge]]] = []

    def consider(kept: list[Edge], barred: list[Edge]) -> None:
        free = set(nodes).difference(*kept)
        left = {
            pair: cost for pair, cost in costs.items() if {*pair} <= free and pair not in barred
        }
        if rest := cheapest(free, left):
            total = sum(costs[pair] for pair in (*kept, *rest))
            heapq.heappush(queue, (total, kept, sorted(rest), barred))

    consider([], [])
    while queue:
        _total, kept, rest, barred = heapq.heappop(queue)
        yield frozenset(kept + rest)
        for index, pair in enumerate(rest):
            consider(kept + rest[:index], [*barred, pair])


def disjoint(
    nodes: Collection[int],
    edges: Collection[Edge],
    count: int,
    not_first: Collection[Edge] = (),
    effort: int = 1,
) -> list[Matching] | None:
    """`count` perfect matchings that share no edge, the first with none of `not_first`.

    To decide this exactly is NP-hard, so `None` only means that a bounded search found none. The
    search is seeded: what it found once, it finds again. Each step pairs a node that lacks a
    partner in some matching, and undoes as few other pairs as it can.
    """
    anywhere = _neighbours(nodes, edges)
    at_first = _neighbours(nodes, [pair for pair in edges if pair not in not_first])
    if count and any(len(anywhere[node]) < count or not at_first[node] for node in nodes):
        return None
    rng = Random(0)
    partners: list[dict[int, int]] = [{} for _ in range(count)]
    used: dict[int, dict[int, int]] = {node: {} for node in nodes}  # In which matching two meet.
    lacking = [(index, node) for index in range(count) for node in sorted(nodes)]

    def undo(index: int, one: int) -> None:
        other = partners[index].pop(one)
        del partners[index][other], used[one][other], used[other][one]
        lacking.extend([(index, one), (index, other)])

    for _step in range(effort * _STEPS_PER_PLACE * len(lacking) + 1):
        if not lacking:
            return [frozenset(edge(*pair) for pair in each.items()) for each in partners]
        index, one = rng.choice(lacking)
        taken, met, options = partners[index], used[one], (anywhere if index else at_first)[one]
        if rng.random() > _NOISE:
            harms = [(other in taken) + (other in met) for other in options]
            least = min(harms)
            options = [other for other, harm in zip(options, harms, strict=True) if harm == least]
        other = rng.choice(options)
        if other in taken:
            undo(index, other)
        if other in met:
            undo(met[other], one)
        taken[one], taken[other], met[other], used[other][one] = other, one, index, index
        lacking.remove((index, one))
        lacking.remove((index, other))
    return None


def _neighbours(nodes: Collection[int], edges: Collection[Edge]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {node: [] for node in nodes}
    for one, other in sorted(edges):
        found[one].append(other)
        found[other].append(one)
    return found

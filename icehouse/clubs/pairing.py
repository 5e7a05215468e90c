"""Who meets whom, and who sits first, as pure functions. Entrants go by their numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence

from icehouse.clubs.scoring import Bout, Standing

#: The first seat's entrant and the second's, or nobody for a bye.
Pair = tuple[int, int | None]

_BYE = -1
#: Matching all with all is slow for a crowd, so each is first tried with only its neighbours.
_NEIGHBOURS = 8


def round_robin_length(entrants: int) -> int:
    """The rounds that it takes to go round once."""
    return entrants - 1 + entrants % 2


def round_robin(entrants: Sequence[int], number: int) -> list[Pair]:
    """The circle method. The second time round, everyone has the other seat."""
    length = round_robin_length(len(entrants))
    cycle, step = divmod(number - 1, length)
    pairs = []
    for distance in range(1, (length + 1) // 2):
        ahead, behind = entrants[(step + distance) % length], entrants[(step - distance) % length]
        pairs.append((ahead, behind) if (distance + cycle) % 2 else (behind, ahead))
    if len(entrants) % 2:
        return [*pairs, (entrants[step], None)]
    both = (entrants[step], entrants[-1])
    return [*pairs, both if (step + cycle) % 2 else (both[1], both[0])]


def swiss(playing: Sequence[Standing], past: Iterable[Bout]) -> list[Pair] | None:
    """The next round for those who are `playing`, best first, or `None` if there is none.

    Nobody meets an opponent twice or has a second bye. Within that, seats are kept balanced, then
    scores close, and the bye low.
    """
    met: set[frozenset[int]] = set()
    firsts: Counter[int] = Counter()  # How many more times each has sat first than second.
    for bout in past:
        met.add(frozenset((bout.first, _BYE if bout.second is None else bout.second)))
        if bout.second is not None:
            firsts.update({bout.first: 1, bout.second: -1})
    if len(playing) < 2:
        return None
    place = {standing.entrant: index for index, standing in enumerate(playing)}
    reach = _NEIGHBOURS
    while True:
        matched = _match(playing, met, firsts, reach)
        is_whole = 2 * len(matched) >= len(playing)
        is_fair = not any(_clash(firsts[one], firsts[other]) > 1 for one, other in matched)
        if (is_whole and is_fair) or reach >= len(playing):
            break
        reach *= 3
    if not is_whole:
        return None
    ordered = [sorted(pair, key=lambda e: place.get(e, len(place))) for pair in matched]
    ordered.sort(key=lambda pair: (pair[1] == _BYE, place[pair[0]]))
    return [_seated(higher, lower, firsts) for higher, lower in ordered]


def _match(
    playing: Sequence[Standing], met: set[frozenset[int]], firsts: Counter[int], reach: int
) -> set[tuple[int, int]]:
    import networkx  # It is large, and only a Swiss needs it.

    graph = networkx.Graph()
    lowest = min(standing.points for standing in playing)
    for index, one in enumerate(playing):
        for other in playing[index + 1 : index + 1 + reach]:
            gap = round(2 * (one.points - other.points))
            clash = _clash(firsts[one.entrant], firsts[other.entrant])
            cost = 10 * gap**2 + (10**6 if clash > 1 else 15 * clash)
            graph.add_edge(one.entrant, other.entrant, weight=cost)
        if len(playing) % 2:
            graph.add_edge(one.entrant, _BYE, weight=round(200 * (one.points - lowest)))
    graph.remove_edges_from(map(tuple, met))
    return set(networkx.min_weight_matching(graph))


def _clash(one: int, other: int) -> int:
    """If both are owed the same seat, by how much the one who yields is owed it."""
    return min(abs(one), abs(other)) if one * other > 0 else 0


def _seated(higher: int, lower: int, firsts: Counter[int]) -> Pair:
    if lower == _BYE:
        return higher, None
    return (higher, lower) if firsts[higher] <= firsts[lower] else (lower, higher)

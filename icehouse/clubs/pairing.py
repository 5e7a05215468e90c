"""Who meets whom in a round robin, as pure functions. Entrants go by their numbers."""

from collections.abc import Sequence

#: The first seat's entrant and the second's, or nobody for a bye.
Pair = tuple[int, int | None]


def round_robin_length(entrants: int) -> int:
    """The rounds that it takes to go round once."""
    return entrants - 1 + entrants % 2


def round_robin(entrants: Sequence[int], number: int) -> list[Pair]:
    """One round's pairs, by the circle method. In a second cycle, the seats are swapped."""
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

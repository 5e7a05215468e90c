"""Long sweeps run the same sample every time, and run whole under `--exhaustive`."""

from random import Random

import pytest

is_exhaustive = False  # `tests/conftest.py` sets it, before any test is collected.


def sample(cases, count, seed=0):
    """At most `count` of the cases, in their order. Another seed picks others."""
    cases = list(cases)
    if is_exhaustive or len(cases) <= count:
        return cases
    return [cases[place] for place in sorted(Random(seed).sample(range(len(cases)), count))]


def size(usual, *, whole):
    """How far a sweep goes: its number of moves, seeds or examples."""
    return whole if is_exhaustive else usual


def if_exhaustive(*cases):
    """The rest of a sweep whose sample is picked by hand: `["ambush", *if_exhaustive(...)]`."""
    return list(cases) if is_exhaustive else []


#: For a test whose variants cost seconds each: `@sampled("sqlite")` runs only those with these ids.
sampled = pytest.mark.sampled


def is_left_out(item):
    mark = item.get_closest_marker("sampled")
    variant = item.callspec.id if hasattr(item, "callspec") else None
    return bool(mark) and not is_exhaustive and variant not in mark.args

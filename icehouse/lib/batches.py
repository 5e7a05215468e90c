"""Long lists, a part at a time. `itertools.batched` needs Python 3.12."""

from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")


def batches(items: Sequence[_T], size: int) -> list[Sequence[_T]]:
    return [items[first : first + size] for first in range(0, len(items), size)]

"""Pages of a list that is too long, or too often read, to be counted."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.core.paginator import Page, Paginator

from icehouse.lib.text import number_in

_Row = TypeVar("_Row")


def page_number(asked: str, last: int) -> int:
    """The page that an address asks for. What makes no sense means the first."""
    return min(number_in(asked) or 1, last)


def uncounted_page(
    read: Callable[[int, int], Iterable[_Row]], number: int, size: int
) -> "Page[_Row]":
    """A page of the rows that `read(first, count)` gives. Past the end, it is empty.

    One row too many shows that there is a next page, and its paginator knows of no rows after that.
    """
    first = (number - 1) * size
    rows = list(read(first, size + 1))
    paginator = Paginator(rows, size)
    paginator.count = first + len(rows)
    return Page(rows[:size], number, paginator)

"""Telling apart people of one name, wherever they are shown together: "Ann #47" and "Ann #12".

The number follows from the person's public id alone, so it is the same on every page.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from icehouse.people.models import NAME_LENGTH, Person, search_key

_DIGITS = range(2, 12)


def told_apart(names: dict[str, str]) -> dict[str, str]:
    """The names to show, by public id. Case and accents do not count as a difference."""
    shown = dict(names)
    if len(set(map(_key, names.values()))) == len(names):  # Every move asks, many times.
        return shown
    for digits in _DIGITS:
        counts = Counter(map(_key, shown.values()))
        alike = [public_id for public_id, name in shown.items() if counts[_key(name)] > 1]
        if not alike:
            break
        for public_id in alike:
            mark = f" #{_number(public_id)[:digits]}"
            shown[public_id] = names[public_id][: NAME_LENGTH - len(mark)] + mark
    return shown


def show_apart(people: Iterable[Person | None]) -> None:
    """Put those names on people who were read to be shown, and who must then not be saved."""
    named = [person for person in people if person and person.name]
    shown = told_apart({person.public_id: person.name for person in named})
    for person in named:
        person.name = shown[person.public_id]


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return search_key(name)


def _number(public_id: str) -> str:
    return str(int.from_bytes(sha256(public_id.encode()).digest()))[1:]

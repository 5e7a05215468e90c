"""Tags: their names, the escapes in their values, and the `Result`."""

import re
from collections.abc import Iterable, Iterator, Mapping

from games.position import Position

NAME = r"[^\W\d][\w-]*+"
UNDECIDED = "*"

# Control characters and line separators are written as \uXXXX, so that a tag takes one line.
_NEEDS_ESCAPE = re.compile(r'["\\\x01-\x1f\x7f-\x9f\u2028\u2029]')
_ESCAPE = re.compile(r'(\\(?:["\\]|u[0-9a-f]{4}))')
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class Tags(Mapping[str, str]):
    """An immutable mapping that keeps its names as written and finds them in any letter case."""

    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._pairs = {name.lower(): (name, value) for name, value in pairs}

    def __getitem__(self, name: str) -> str:
        return self._pairs[name.lower()][1]

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._pairs.values())

    def __len__(self) -> int:
        return len(self._pairs)

    def __hash__(self) -> int:
        return hash(frozenset(self._pairs.values()))

    def __repr__(self) -> str:
        return repr(dict(self))


def escape(value: str) -> str:
    """A tag's value as it stands between the quotes."""

    def escaped(found: re.Match[str]) -> str:
        return f"\\{found[0]}" if found[0] in '"\\' else f"\\u{ord(found[0]):04x}"

    return _NEEDS_ESCAPE.sub(escaped, storable(value))


def unescape(written: str) -> str:
    """The inverse of `escape`. A backslash that `escape` would not have written is plain text."""
    parts = _ESCAPE.split(storable(written))
    return "".join(map(_UNESCAPED.get, parts, parts))


def result(position: Position) -> str:
    """The value of the `Result` tag for a position."""
    outcome = position.outcome
    if outcome is None:
        return UNDECIDED
    if outcome.reason == "aborted":
        return "aborted"
    return ",".join(map(str, sorted(outcome.winners))) or "draw"


def storable(text: str) -> str:
    """Without what UTF-8 files and databases cannot hold."""
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


_UNESCAPED = {
    escape(each): each for each in _NEEDS_ESCAPE.findall("".join(map(chr, range(0x2030))))
}

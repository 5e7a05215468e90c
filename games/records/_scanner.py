"""From bytes to tags and moves, each with its line. It knows nothing of any game's rules."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.phrases import Phrase, say
from games.records._tags import NAME, unescape

# Joined files hold byte-order marks, and pasted text holds invisible spaces.
_SPACE = r"\s\ufeff\u200b\u200e\u200f\u2060"
_GAP = r"(?:[^\S\n]|\ufeff)*+"
_CURLY = "“”„«»"
_OPENING = rf'\[{_GAP}{NAME}{_GAP}["{_CURLY}]'

_FIRST_TAG = re.compile(
    rf'^{_GAP}{_OPENING}|\[{_GAP}game{_GAP}["{_CURLY}]', re.IGNORECASE | re.MULTILINE
)

# No pattern goes back over what it has read more than once, which keeps the time linear.
_TOKEN = re.compile(
    rf"""
      [{_SPACE}]++ | [0-9]++[.…]++
    | \[ {_GAP} (?P<name>{NAME}) {_GAP}
      (?: " (?P<straight> (?: \\. | (?! " {_GAP} \] ) . )*+ ) "
        | [{_CURLY}] (?P<curly> (?: \\. | (?! ["{_CURLY}] {_GAP} \] ) . )*+ ) ["{_CURLY}]
      ) {_GAP} \]
    | (?P<broken_tag> (?: ^\[ | {_OPENING} ) .*+ )
    # A comment that runs through a tag and into another comment has lost its closing brace.
    | (?P<comment> \{{ (?: (?! \n {_GAP} {_OPENING} ) [^}}] )*+ (?: [^{{}}]*+ \}} )? )
    | (?P<move> (?: [0-9,]++ : {_GAP} )? [^{_SPACE}{{] [^{_SPACE}{{\[]*+ )
    """,
    re.VERBOSE | re.MULTILINE,
)


class Tag(NamedTuple):
    line: int
    name: str
    value: str


class Move(NamedTuple):
    line: int
    text: str


class Flaw(NamedTuple):
    """Text that is neither a tag, a move nor a comment."""

    line: int
    text: str
    reason: Phrase
    is_tag: bool = False


Token = Tag | Move | Flaw


def decode(data: str | bytes) -> str:
    """The text of a file, with plain line ends."""
    if isinstance(data, str):
        text = data
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def scan_file(text: str) -> Iterator[Token]:
    """The tokens from the first tag on. What stands above it is a title."""
    first = _FIRST_TAG.search(text)
    return scan(text, first.start()) if first else iter(())


def scan(text: str, start: int = 0) -> Iterator[Token]:
    """The tokens in order, without move numbers and comments."""
    line = 1 + text.count("\n", 0, start)
    for found in _TOKEN.finditer(text, start):
        match found.lastgroup:
            case "move":
                yield Move(line, found[0])
            case "straight":
                yield Tag(line, found["name"], unescape(found["straight"]))
            case "curly":
                yield Tag(line, found["name"], unescape(found["curly"].strip()))
            case "broken_tag":
                reason = say('A tag takes one line, and is written like [Seat1 "Ada"]')
                yield Flaw(line, found[0], reason, is_tag=True)
            case "comment" if not found[0].endswith("}"):
                opening = found[0].partition("\n")[0]
                yield Flaw(line, opening, say("This comment has no closing brace"))
        line += found[0].count("\n")

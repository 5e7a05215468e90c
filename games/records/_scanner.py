"""From bytes to tags and moves, each with its line. It knows nothing of any game's rules."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.endings import ABORT, DRAW, LEAVE
from games.notation import tidy
from games.phrases import Phrase, say
from games.records._tags import NAME, unescape

# Joined files hold byte-order marks, and pasted text holds invisible spaces.
_SPACE = r"\s\ufeff\u200b\u200e\u200f\u2060"
_GAP = r"(?:[^\S\n]|\ufeff)*+"
_CURLY = "“”„«»"
_OPENING = rf'\[{_GAP}{NAME}{_GAP}["{_CURLY}]'

# What chess players and sentences put after a move, and the signs that judge a position.
_MARKS = "!?‼⁇⁈⁉+#*,.`"
_JUDGEMENT = re.compile(r"[-+=/±∓⩲⩱∞]{2,3}|[=±∓⩲⩱∞]")
_RESULTS = {"1-0": "1", "0-1": "2", "1/2-1/2": "draw", "½-½": "draw"}
_ENDING = rf"(?i:{DRAW}|{ABORT}|{LEAVE}) (?! {_GAP} [^\W\d] )"

_FIRST_TAG = re.compile(
    rf'^{_GAP}{_OPENING}|\[{_GAP}game{_GAP}["{_CURLY}]', re.IGNORECASE | re.MULTILINE
)

# No pattern goes back over what it has read more than once, which keeps the time linear.
_TOKEN = re.compile(
    rf"""
      [{_SPACE}>]++ | [0-9]++[.…]++ | \$[0-9]++ | ```\w*+
    | (?P<counter> [0-9]++\) ) | (?P<opening> \( ) | (?P<closing> \) )
    # A semicolon may part two moves. It starts a remark only before a word that is no move.
    | ; (?: {_GAP} (?! {_ENDING} ) [^\W\d_]++ (?! [0-9/] ) .*+ )?
    | \[ {_GAP} (?P<name>{NAME}) {_GAP}
      (?: " (?P<straight> (?: \\. | (?! " {_GAP} \] ) . )*+ ) "
        | [{_CURLY}] (?P<curly> (?: \\. | (?! ["{_CURLY}] {_GAP} \] ) . )*+ ) ["{_CURLY}]
      ) {_GAP} \]
    | (?P<broken_tag> (?: ^\[ | {_OPENING} ) .*+ )
    # A comment that runs through a tag and into another comment has lost its closing brace.
    | (?P<comment> \{{ (?: (?! \n {_GAP} {_OPENING} ) [^}}] )*+ (?: [^{{}}]*+ \}} )? )
    | (?P<move> (?: [0-9,]++ : {_GAP} )? [^{_SPACE}{{] [^{_SPACE}{{\[();$]*+ )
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


class Claim(NamedTuple):
    """A result written after the moves, as in chess. `value` is the same as a tag would give it."""

    line: int
    text: str
    value: str


class Flaw(NamedTuple):
    """Text that is neither a tag, a move nor a comment."""

    line: int
    text: str
    reason: Phrase
    is_tag: bool = False


Token = Tag | Move | Claim | Flaw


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
    """The tokens in order, without move numbers, comments, marks and lines in parentheses."""
    depth = aside_line = 0
    for line, found in _matches(text, start):
        if depth and found.lastgroup in ("straight", "curly"):
            depth = 0
            yield _unclosed(aside_line)
        if found.lastgroup == "opening":
            depth, aside_line = depth + 1, aside_line if depth else line
        elif not depth:
            yield from _tokens(line, found)
        elif found.lastgroup in ("closing", "counter"):
            depth -= 1
    if depth:
        yield _unclosed(aside_line)


def _matches(text: str, start: int) -> Iterator[tuple[int, re.Match[str]]]:
    line = 1 + text.count("\n", 0, start)
    for found in _TOKEN.finditer(text, start):
        yield line, found
        line += found[0].count("\n")


def _tokens(line: int, found: re.Match[str]) -> Iterator[Token]:
    match found.lastgroup:
        case "move":
            yield from _word(line, found[0])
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
        case "closing":
            yield Flaw(line, found[0], say("No parenthesis is open here"))


def _word(line: int, text: str) -> Iterator[Move | Claim]:
    bare = text.rstrip(_MARKS)
    if result := _RESULTS.get(tidy(bare)):
        yield Claim(line, text, result)
    elif bare and not _JUDGEMENT.fullmatch(text):
        yield Move(line, bare)


def _unclosed(line: int) -> Flaw:
    return Flaw(line, "(", say("This parenthesis is never closed"))

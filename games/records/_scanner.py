"""From bytes to tags and moves, each with its line. It knows nothing of any game's rules."""

import re
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from games.endings import ABORT, DRAW, LEAVE
from games.notation import tidy
from games.phrases import Phrase, say
from games.records._record import RecordError
from games.records._tags import NAME, unescape

#: A piece is a tag, a move, or something skipped, such as a mark. These bound the work of a scan.
MAX_PIECES_IN_A_GAME = 50_000
MAX_PIECES_A_MEGABYTE = 350_000
MAX_TAGS_A_MEGABYTE = 70_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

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
    (?P<lead_in> [{_SPACE}>]*+ (?: [0-9]++[.…]++ [{_SPACE}>]*+ )?+ )
    (?: \Z | [0-9]++[.…]++ | \$[0-9]++ | ```\w*+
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
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAGS = frozenset({"straight", "curly"})

_NOT_TEXT = say("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8")
_BROKEN_TAG = say('A tag takes one line, and is written like [Seat1 "Ada"]')
_OPEN_COMMENT = say("This comment has no closing brace")
_NOTHING_TO_CLOSE = say("No parenthesis is open here")
_NEVER_CLOSED = say("This parenthesis is never closed")
_CROWDED = say(
    "The number of moves, marks, comments and parentheses in a game is limited to {limit}",
    limit=MAX_PIECES_IN_A_GAME,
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
    """The text of a file, with plain line ends. Raises `RecordError` if it is not text."""
    if not isinstance(data, str):
        from charset_normalizer import from_bytes  # It takes 2 MB, and few processes need it.

        # With no sample to judge, the first encoding that fits is taken. A record is not prose,
        # and by its looks good UTF-8 would now and then be read as Windows-1252.
        found = from_bytes(
            data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        ).best()
        if found is None or "\0" in (data := str(found)):
            raise RecordError(_NOT_TEXT)
    return data.replace("\r\n", "\n").replace("\r", "\n")


def scan_file(text: str) -> Iterator[Token]:
    """The tokens from the first tag on. What stands above it is a title."""
    first = _FIRST_TAG.search(text)
    return scan(text, first.start()) if first else iter(())


def scan(text: str, start: int = 0) -> Iterator[Token]:
    """The tokens in order, without move numbers, comments, marks and lines in parentheses.

    Raises `RecordError` once the whole text has proved to hold too much.
    """
    depth, aside_line, line, counted = 0, 0, 1, 0
    for kind, found in _pieces(text, start):
        if kind == "lead_in":
            continue
        place = found.end("lead_in")
        line, counted = line + text.count("\n", counted, place), place
        if kind == "excess":
            depth = 0
            yield Flaw(line, text[place : found.end()], _CROWDED)
            continue
        if depth and kind in _TAGS:
            depth = 0
            yield Flaw(aside_line, "(", _NEVER_CLOSED)
        if kind == "opening":
            depth, aside_line = depth + 1, aside_line if depth else line
        elif depth:
            depth -= kind in ("closing", "counter")
        elif token := _token(line, kind, found):
            yield token
    if depth:
        yield Flaw(aside_line, "(", _NEVER_CLOSED)


def _pieces(text: str, start: int) -> Iterator[tuple[str, re.Match[str]]]:
    """Each with its kind. A game with too many ends in an `excess`, and the rest is passed over."""
    megabytes = max(1, ceil(len(text) / 1_000_000))
    most_pieces, most_tags = megabytes * MAX_PIECES_A_MEGABYTE, megabytes * MAX_TAGS_A_MEGABYTE
    pieces = tags = last_tag = 0
    while (found := _TOKEN.match(text, start)) and found.end("lead_in") < len(text):
        kind, start = found.lastgroup or "", found.end()
        pieces += 1
        if kind in _TAGS or kind == "broken_tag":
            tags, last_tag = tags + 1, pieces
        if pieces > most_pieces or tags > most_tags:
            reason = say(
                "A text may hold {tags} tags, and {pieces} moves, marks, comments and parentheses."
                " Split this one into smaller files",
                tags=most_tags,
                pieces=most_pieces,
            )
            raise RecordError(reason)
        if pieces - last_tag > MAX_PIECES_IN_A_GAME:
            next_game = _FIRST_TAG.search(text, start)
            kind, start = "excess", next_game.start() if next_game else len(text)
        yield kind, found


def _token(line: int, kind: str, found: re.Match[str]) -> Token | None:
    text = found[kind]
    match kind:
        case "move":
            return _word(line, text)
        case "straight":
            return Tag(line, found["name"], unescape(text))
        case "curly":
            return Tag(line, found["name"], unescape(text.strip()))
        case "broken_tag":
            return Flaw(line, text, _BROKEN_TAG, is_tag=True)
        case "comment" if not text.endswith("}"):
            return Flaw(line, text.partition("\n")[0], _OPEN_COMMENT)
        case "closing":
            return Flaw(line, text, _NOTHING_TO_CLOSE)
    return None


def _word(line: int, text: str) -> Move | Claim | None:
    if not (bare := text.rstrip(_MARKS)):
        return None
    if bare[0] in "01½" and (result := _RESULTS.get(tidy(bare))):
        return Claim(line, text, result)
    return None if _JUDGEMENT.fullmatch(text) else Move(line, bare)

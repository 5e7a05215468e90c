"""From bytes to tags, moves and notes. It knows nothing of any game's rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from games.endings import ABORT, DRAW, LEAVE
from games.notation import tidy
from games.phrases import Phrase, say
from games.records._record import RecordError
from games.records._tags import NAME, unescape
from games.records._tree import MARKS, MAX_DEPTH

#: A piece is a tag, a move, a note or a number. These bound the work of a scan.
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
_LIGATURES = str.maketrans({"‼": "!!", "⁇": "??", "⁈": "?!", "⁉": "!?"})
_GLYPHS = {"1": "!", "2": "?", "3": "!!", "4": "??", "5": "!?", "6": "?!"}
_RESULTS = {"1-0": "1", "0-1": "2", "1/2-1/2": "draw", "½-½": "draw"}
_ENDING = rf"(?i:{DRAW}|{ABORT}|{LEAVE}) (?! {_GAP} [^\W\d] )"

_FIRST_TAG = re.compile(
    rf'^{_GAP}{_OPENING}|\[{_GAP}game{_GAP}["{_CURLY}]', re.IGNORECASE | re.MULTILINE
)

# No pattern goes back over what it has read more than once, which keeps the time linear.
_TOKEN = re.compile(
    rf"""
    (?P<lead_in> [{_SPACE}>]*+ (?: [0-9]++[.…]++ [{_SPACE}>]*+ )?+ )
    (?: \Z | [0-9]++[.…]++ | (?P<glyph> \$[0-9]++ ) | ```\w*+
    | (?P<counter> [0-9]++\) ) | (?P<opening> \( ) | (?P<closing> \) )
    # A semicolon may part two moves. It starts a remark only before a word that is no move.
    | ; (?: {_GAP} (?! {_ENDING} ) (?P<remark> [^\W\d_]++ (?! [0-9/] ) .*+ ) )?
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


class Comment(NamedTuple):
    """What stands between two braces, as it was written."""

    inside: str


class Remark(NamedTuple):
    """Plain text that is kept as a comment."""

    text: str


class Mark(NamedTuple):
    """One of `MARKS`. `text` is what was written, with any move that it was joined to."""

    sign: str
    text: str


@dataclass(slots=True)
class Aside:
    """A parenthesis. One that lies too deep has no `passage`."""

    line: int
    source: str
    start: int
    end: int = 0
    passage: "Passage | None" = None

    @property
    def text(self) -> str:
        # Cut only when asked for: nested copies would not be linear.
        return self.source[self.start : self.end]


Note = Comment | Remark | Mark | Aside


@dataclass(slots=True)
class Passage:
    """Tokens, and the notes among them by the number of tokens that stand before each."""

    tokens: list[Token] = field(default_factory=list)
    notes: dict[int, list[Note]] = field(default_factory=dict)

    def add(self, item: Token | Note) -> None:
        if isinstance(item, Note):
            self.notes.setdefault(len(self.tokens), []).append(item)
        else:
            self.tokens.append(item)

    def count_moves(self) -> int:
        """Those in its parentheses too."""
        asides = (note for some in self.notes.values() for note in some if isinstance(note, Aside))
        within = sum(aside.passage.count_moves() for aside in asides if aside.passage)
        return within + sum(isinstance(token, Move) for token in self.tokens)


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


def scan_file(text: str) -> Iterator[Token | Note]:
    """The tokens from the first tag on. What stands above it is a title."""
    first = _FIRST_TAG.search(text)
    return scan(text, first.start()) if first else iter(())


def scan(text: str, start: int = 0) -> Iterator[Token | Note]:
    """The tokens and notes in order, without move numbers. A whole parenthesis is one note.

    Raises `RecordError` once the whole text has proved to hold too much.
    """
    asides: list[Aside] = []
    line, counted = 1, 0
    for kind, found in _pieces(text, start):
        if kind == "lead_in":
            continue
        place = found.end("lead_in")
        line, counted = line + text.count("\n", counted, place), place
        if kind == "excess":
            asides.clear()
            yield Flaw(line, text[place : found.end()], _CROWDED)
            continue
        if asides and kind in _TAGS:
            yield Flaw(asides[0].line, "(", _NEVER_CLOSED)
            asides.clear()
        if kind == "opening":
            passage = Passage() if len(asides) < MAX_DEPTH else None
            asides.append(Aside(line, text, place, passage=passage))
        elif asides:
            yield from _within(asides, line, kind, found)
        else:
            yield from _items(line, kind, found)
    if asides:
        yield Flaw(asides[0].line, "(", _NEVER_CLOSED)


def _within(asides: list[Aside], line: int, kind: str, found: re.Match[str]) -> Iterator[Aside]:
    """Adds a piece to the innermost open parenthesis. Yields the outermost when it closes."""
    if kind == "counter":
        _put(asides[-1], Move(line, found[kind][:-1]))
    if kind not in ("closing", "counter"):
        for item in _items(line, kind, found):
            _put(asides[-1], item)
        return
    closed = asides.pop()
    closed.end = found.end()
    if asides:
        _put(asides[-1], closed)
    else:
        yield closed


def _put(aside: Aside, item: Token | Note) -> None:
    if aside.passage:
        # Only the main line has a result to check.
        aside.passage.add(Remark(item.text) if isinstance(item, Claim) else item)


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


def _items(line: int, kind: str, found: re.Match[str]) -> Iterator[Token | Note]:
    text = found[kind]
    match kind:
        case "move":
            yield from _word(line, text)
        case "straight":
            yield Tag(line, found["name"], unescape(text))
        case "curly":
            yield Tag(line, found["name"], unescape(text.strip()))
        case "broken_tag":
            yield Flaw(line, text, _BROKEN_TAG, is_tag=True)
        case "comment" if text.endswith("}"):
            yield Comment(text[1:-1])
        case "comment":
            yield Flaw(line, text.partition("\n")[0], _OPEN_COMMENT)
        case "remark":
            yield Remark(text.strip())
        case "glyph" if number := text.lstrip("$0"):
            yield Mark(_GLYPHS[number], _GLYPHS[number]) if number in _GLYPHS else Remark(text)
        case "closing":
            yield Flaw(line, text, _NOTHING_TO_CLOSE)


def _word(line: int, text: str) -> Iterator[Token | Note]:
    if bare := text.rstrip(_MARKS):
        if bare[0] in "01½" and (result := _RESULTS.get(tidy(bare))):
            yield Claim(line, text, result)
            return
        yield Remark(text) if _JUDGEMENT.fullmatch(text) else Move(line, bare)
    if bare != text:
        sign = re.sub("[^!?]", "", text[len(bare) :].translate(_LIGATURES))[:2]
        if sign in MARKS:
            yield Mark(sign, bare + sign)

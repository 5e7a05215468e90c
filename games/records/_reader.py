"""Referees the games in a text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from games.errors import RulesError, UnreadableMove
from games.match import Match
from games.phrases import Phrase, say
from games.position import ABORT, DRAW, LEAVE, Position, Turn
from games.records._record import Record, RecordError
from games.records._scanner import Flaw, Move, Tag, Token, decode, scan, scan_file
from games.records._tags import UNDECIDED, Tags, result
from games.registry import game

#: The size of the largest text that is read, unless the caller says otherwise.
MAX_BYTES = 1_000_000
#: The most moves that one game may have.
MAX_MOVES = 10_000

_MAX_TAGS = 1_000
_MAX_QUOTED = 40
_PREFIXED = re.compile(r"(?:([0-9]+(?:,[0-9]+)*):\s*)?(.*)")
_WINNERS = re.compile(r"[1-9](,[1-9])*")


def read(data: str | bytes, *, max_bytes: int = MAX_BYTES) -> Iterator[Record | RecordError]:
    """One item for each game, refereed when it is asked for. Errors are yielded, not raised.

    A text that is too large, or that holds no game, gives a single error.
    """
    try:
        for sheet in _sheets(scan_file(_text(data, max_bytes))):
            try:
                yield _referee(sheet)
            except RecordError as error:
                yield error
    except RecordError as error:
        yield error


def read_one(data: str | bytes) -> Record:
    """The only game in a text. Raises `RecordError`."""
    sheets = _sheets(scan_file(_text(data, MAX_BYTES)))
    record = _referee(next(sheets))
    if second := next(sheets, None):
        raise second.error(second.tokens[0], say("Only one game can be read here"))
    return record


def follow(start: Position, moves: str) -> Record:
    """The game that some moves, with no tags, make from a position. Raises `RecordError`."""
    sheet = _Sheet(1)
    for token in scan(_text(moves, MAX_BYTES)):
        sheet.add(token)
    return _play(sheet, start, sheet.tokens)


@dataclass
class _Sheet:
    """One game as it was written: its tags, then its moves."""

    number: int
    tokens: list[Token] = field(default_factory=list)

    def add(self, token: Token) -> None:
        # One token past the limits is enough to refuse the game.
        if len(self.tokens) <= _MAX_TAGS + MAX_MOVES:
            self.tokens.append(token)

    def error(self, token: Token, reason: Phrase) -> RecordError:
        text = f'[{token.name} "{token.value}"]' if isinstance(token, Tag) else token.text
        return RecordError(
            say(
                "Game {number}, line {line}, at “{text}”: {reason}",
                number=self.number,
                line=token.line,
                text=_quotable(text),
                reason=reason,
            )
        )


def _text(data: str | bytes, max_bytes: int) -> str:
    head = data[: max_bytes + 1]
    if len(head.encode(errors="replace") if isinstance(head, str) else head) > max_bytes:
        reason = say("The record is larger than the limit of {size} kB", size=max_bytes // 1000)
        raise RecordError(reason)
    return decode(data)


def _sheets(tokens: Iterable[Token]) -> Iterator[_Sheet]:
    """A tag after moves, or a second `Game` tag, starts the next game."""
    sheet = _Sheet(1)
    named = moved = False
    for token in tokens:
        names_game = isinstance(token, Tag) and token.name.lower() == "game"
        if (moved and _is_tag(token)) or (named and names_game):
            yield sheet
            sheet = _Sheet(sheet.number + 1)
            named = False
        sheet.add(token)
        named |= names_game
        moved = not _is_tag(token)
    if not sheet.tokens:
        raise RecordError(say('No game was found. A record begins with a tag like [Game "…"]'))
    yield sheet


def _is_tag(token: Token) -> bool:
    return isinstance(token, Tag) or (isinstance(token, Flaw) and token.is_tag)


def _referee(sheet: _Sheet) -> Record:
    heading = [token for token in sheet.tokens if _is_tag(token)]
    if len(heading) > _MAX_TAGS:
        reason = say("The number of tags in a game is limited to {limit}", limit=_MAX_TAGS)
        raise sheet.error(heading[_MAX_TAGS], reason)
    tags: dict[str, Tag] = {}
    for token in heading:
        if isinstance(token, Flaw):
            raise sheet.error(token, token.reason)
        if isinstance(token, Tag):
            tags[token.name.lower()] = token
    record = _play(sheet, _start(sheet, tags), sheet.tokens[len(heading) :])
    if claim := tags.get("result"):
        _check_result(sheet, claim, record.position)
    return replace(record, tags=Tags((tag.name, tag.value) for tag in tags.values()))


def _start(sheet: _Sheet, tags: dict[str, Tag]) -> Position:
    """Applies the tags one at a time, so that an error names the one at fault."""
    tag = tags.get("game")
    if tag is None:
        raise sheet.error(sheet.tokens[0], say("This game has no Game tag"))
    try:
        start = Position.start(game(_setting(tag)))
        if "seats" in tags:
            count = _setting(tag := tags["seats"])
            start = Position.start(start.game, int(count) if count.isdecimal() else 0)
        for key, _ in start.options:
            if key in tags:
                options = dict(start.options) | {key: _setting(tag := tags[key])}
                start = Position.start(start.game, start.seats, **options)
    except RulesError as error:
        raise sheet.error(tag, error.reason) from error
    return start


def _setting(tag: Tag) -> str:
    return re.sub("[‐-―−]", "-", _quotable(tag.value.strip().lower()))


def _check_result(sheet: _Sheet, tag: Tag, position: Position) -> None:
    claimed = ",".join(sorted(part.strip() for part in _setting(tag).split(",")))
    if claimed in (UNDECIDED, "?", ""):
        return
    if claimed not in ("draw", "aborted") and not _WINNERS.fullmatch(claimed):
        reason = say("A result is *, draw, aborted, or the winning seats, such as 1 or 2,4")
        raise sheet.error(tag, reason)
    if position.outcome and claimed != result(position):
        reason = say("The moves lead to another result: {result}", result=result(position))
        raise sheet.error(tag, reason)


def _play(sheet: _Sheet, start: Position, moves: list[Token]) -> Record:
    if len(moves) > MAX_MOVES:
        reason = say("The number of moves in a game is limited to {limit}", limit=MAX_MOVES)
        raise sheet.error(moves[MAX_MOVES], reason)
    match = Match(start)
    turns: list[Turn] = []
    for token in moves:
        if isinstance(token, Flaw):
            raise sheet.error(token, token.reason)
        if not isinstance(token, Move):
            raise sheet.error(token, say("Only moves can stand here, not tags"))
        try:
            match, completed = _step(match, token.text)
        except RulesError as error:
            raise sheet.error(token, error.reason) from error
        turns += completed
    return Record(start, tuple(turns), sealed=match.sealed)


def _step(match: Match, text: str) -> tuple[Match, tuple[Turn, ...]]:
    # The rules may quote a move in their reasons, so they never see one that is unfit to quote.
    text = "".join(text.split())
    parts = _PREFIXED.fullmatch(text) if text == _quotable(text) else None
    if parts is None:
        raise UnreadableMove(say("That is not a move"))
    prefix, move = parts.groups("")
    if not prefix and move.lower() in (DRAW, ABORT):
        ending = match.position.repeat([move.lower()])
        return Match(ending.position), (ending,)
    seats = _seats(match.position, prefix)
    if move.lower() == LEAVE:
        return match.leave(seats)
    if len(seats) > 1:
        raise UnreadableMove(say("A move belongs to one seat"))
    return match.submit(seats[0], move)


def _seats(position: Position, prefix: str) -> tuple[int, ...]:
    if prefix:
        seats = tuple(map(int, prefix.split(",")))
        if strangers := [seat for seat in seats if not 1 <= seat <= position.seats]:
            raise UnreadableMove(say("This game has no seat {seat}", seat=strangers[0]))
        return seats
    if position.outcome:
        raise RulesError(say("The game is over"))
    if not position.game.alternating:
        raise UnreadableMove(say("In this game a move begins with its seat, such as “1:”"))
    return position.awaited


def _quotable(text: str) -> str:
    """Clipped, and without anything that could steer a terminal or reorder a sentence."""
    shown = "".join(
        character if character.isprintable() else "\N{REPLACEMENT CHARACTER}"
        for character in text[:_MAX_QUOTED]
    )
    return shown + "…" if len(text) > _MAX_QUOTED else shown

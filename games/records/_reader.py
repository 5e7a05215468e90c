"""Referees the games in a text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from games.errors import RulesError, UnreadablePosition
from games.match import Match
from games.phrases import Phrase, say
from games.position import Position
from games.records._moves import BadMove, play_through
from games.records._notes import annotate
from games.records._record import Record, RecordError
from games.records._scanner import Claim, Flaw, Tag, decode, scan, scan_file
from games.records._sheets import MAX_MOVES, MAX_TAGS, Sheet, quotable, sheets
from games.records._tags import UNDECIDED, result
from games.registry import game

#: The size of the largest text that is read, unless the caller says otherwise.
MAX_BYTES = 1_000_000

_WINNERS = re.compile(r"[1-9](,[1-9])*")


class Listing:
    """A game that has been found in a text, but not yet refereed."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet

    @property
    def number(self) -> int:
        """Its place in the text, from 1."""
        return self._sheet.number

    @property
    def tags(self) -> Mapping[str, str]:
        """Its tags, unchecked. They are looked up in any letter case."""
        return self._sheet.tags()

    @property
    def length(self) -> int:
        """How many moves are written in it and its variations, up to `MAX_MOVES`."""
        return min(self._sheet.body.count_moves(), MAX_MOVES)

    def referee(self) -> Record:
        """Play its moves. Raises `RecordError`."""
        return _referee(self._sheet)


def contents(data: str | bytes, *, max_bytes: int = MAX_BYTES) -> Iterator[Listing]:
    """The games in a text, found without playing a move.

    Iterating raises `RecordError` if the text is too large or holds no game.
    """
    yield from map(Listing, sheets(scan_file(_text(data, max_bytes))))


def read(data: str | bytes, *, max_bytes: int = MAX_BYTES) -> Iterator[Record | RecordError]:
    """One item for each game, refereed when it is asked for. Errors are yielded, not raised.

    A text that is too large, or that holds no game, gives a single error.
    """
    try:
        for listing in contents(data, max_bytes=max_bytes):
            try:
                yield listing.referee()
            except RecordError as error:
                yield error
    except RecordError as error:
        yield error


def read_one(data: str | bytes) -> Record:
    """The only game in a text. Raises `RecordError`."""
    games = sheets(scan_file(_text(data, MAX_BYTES)))
    record = _referee(next(games))
    if second := next(games, None):
        raise second.error(second.first, say("Only one game can be read here"))
    return record


def follow(start: Position | Match, moves: str) -> Record:
    """The game that some moves, with no tags, make from a position. Raises `RecordError`."""
    sheet = Sheet(1)
    for item in scan(_text(moves, MAX_BYTES)):
        sheet.add(item)
    return _play(sheet, start if isinstance(start, Match) else Match(start))


def _text(data: str | bytes, max_bytes: int) -> str:
    head = data[: max_bytes + 1]
    if len(head.encode(errors="replace") if isinstance(head, str) else head) > max_bytes:
        reason = say("The record is larger than the limit of {size} kB", size=max_bytes // 1000)
        raise RecordError(reason)
    return decode(data)


def _referee(sheet: Sheet) -> Record:
    heading = sheet.heading
    if len(heading) > MAX_TAGS:
        reason = say("The number of tags in a game is limited to {limit}", limit=MAX_TAGS)
        raise sheet.error(heading[MAX_TAGS], reason)
    tags: dict[str, Tag] = {}
    for token in heading:
        if isinstance(token, Flaw):
            raise sheet.error(token, token.reason)
        if isinstance(token, Tag):
            tags[token.name.lower()] = token
    start, ignored = _set_up(sheet, _start(sheet, tags), tags.get("position"))
    record = _play(sheet, Match(start))
    claims: list[Tag | Claim] = [tags["result"]] if "result" in tags else []
    claims += (token for token in sheet.body.tokens[-1:] if isinstance(token, Claim))
    doubts = (_check_result(sheet, claim, record.position) for claim in claims)
    warnings = dict.fromkeys(filter(None, [ignored, *record.warnings, *doubts]))
    return replace(record, tags=sheet.tags(), warnings=tuple(warnings))


def _play(sheet: Sheet, match: Match) -> Record:
    try:
        played = play_through(match, sheet.body.tokens)
    except BadMove as error:
        raise sheet.error(error.token, error.reason) from error
    return annotate(played, sheet.body)


def _set_up(sheet: Sheet, usual: Position, tag: Tag | None) -> tuple[Position, Phrase | None]:
    """Where the game begins, and a warning if its `Position` tag is some other program's."""
    if tag is None:
        return usual, None
    try:
        return Position.from_text(usual.game, tag.value, usual.seats, **dict(usual.options)), None
    except UnreadablePosition as error:
        return usual, say("The Position tag is ignored. {reason}", reason=error.reason)
    except RulesError as error:
        raise sheet.error(tag, error.reason) from error


def _start(sheet: Sheet, tags: dict[str, Tag]) -> Position:
    """Applies the tags one at a time, so that an error names the one at fault."""
    tag = tags.get("game")
    if tag is None:
        raise sheet.error(sheet.first, say("This game has no Game tag"))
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


def _setting(tag: Tag | Claim) -> str:
    return re.sub("[‐-―−]", "-", quotable(tag.value.strip().lower()))


def _check_result(sheet: Sheet, tag: Tag | Claim, position: Position) -> Phrase | None:
    """Raises if the moves contradict a result, and gives a warning if they stop short of it."""
    claimed = ",".join(sorted(part.strip() for part in _setting(tag).split(",")))
    if claimed in (UNDECIDED, "?", ""):
        return None
    if claimed not in ("draw", "aborted") and not _WINNERS.fullmatch(claimed):
        reason = say("A result is *, draw, aborted, or the winning seats, such as 1 or 2,4")
        raise sheet.error(tag, reason)
    if not position.outcome:
        return say(
            "The record gives the result “{result}”, but its moves stop before the game is over,"
            " so it is read as unfinished",
            result=tag.text if isinstance(tag, Claim) else claimed,
        )
    if claimed != result(position):
        reason = say("The moves lead to another result: {result}", result=result(position))
        raise sheet.error(tag, reason)
    return None

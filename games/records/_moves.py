"""Plays the written moves of one game through the rules."""

import re

from games.errors import NotAwaited, RulesError, UnreadableMove
from games.match import Match
from games.phrases import say
from games.position import ABORT, DRAW, LEAVE, Position, Turn
from games.records._record import Record
from games.records._scanner import Claim, Flaw, Move, Token
from games.records._sheets import MAX_MOVES, Sheet, quotable

_PREFIXED = re.compile(r"(?:([0-9]+(?:,[0-9]+)*):)?(.*)")


def play(sheet: Sheet, match: Match, moves: list[Token]) -> Record:
    """The game that the moves make. Raises `RecordError` at the first that is bad."""
    if len(moves) > MAX_MOVES:
        reason = say("The number of moves in a game is limited to {limit}", limit=MAX_MOVES)
        raise sheet.error(moves[MAX_MOVES], reason)
    start = match.position
    turns: list[Turn] = []
    for token in moves:
        if isinstance(token, Flaw):
            raise sheet.error(token, token.reason)
        if isinstance(token, Claim):
            if token is moves[-1]:
                break
            raise sheet.error(token, say("A result must come after the last move"))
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
    parts = _PREFIXED.fullmatch(text) if text == quotable(text) else None
    if parts is None:
        raise UnreadableMove(say("That is not a move"))
    prefix, move = parts.groups("")
    if not prefix and move.lower() in (DRAW, ABORT):
        return match.draw() if move.lower() == DRAW else match.abort()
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
        raise NotAwaited(say("The game is over"))
    if position.is_simultaneous or not position.game.numbers_moves:
        raise UnreadableMove(say("In this game a move begins with its seat, such as “1:”"))
    return position.awaited

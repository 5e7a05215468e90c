"""Plays the written moves of one game through the rules."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.errors import NotAwaited, RulesError, UnreadableMove
from games.match import Match
from games.phrases import Phrase, say
from games.position import ABORT, DRAW, LEAVE, Position, Turn
from games.records._record import Record
from games.records._scanner import Claim, Flaw, Move, Token
from games.records._sheets import MAX_MOVES, as_written, quotable

_PREFIXED = re.compile(r"(?:([0-9]+(?:,[0-9]+)*):)?(.*)")


class Played(NamedTuple):
    """A refereed line, and what its notes need.

    `matches` has the game before each turn, less any moves then sealed for it. `plies` has a 0,
    and then for each move the number of the turn that it was made in.
    """

    record: Record
    matches: list[Match]
    plies: list[int]


class BadMove(RulesError):
    """The first token of a line that cannot be played."""

    def __init__(self, token: Token, reason: Phrase) -> None:
        super().__init__(reason)
        self.token, self.text = token, as_written(token)


def play_through(match: Match, moves: Sequence[Token]) -> Played:
    """The game that the moves make. Raises `BadMove`."""
    if len(moves) > MAX_MOVES:
        reason = say("The number of moves in a game is limited to {limit}", limit=MAX_MOVES)
        raise BadMove(moves[MAX_MOVES], reason)
    start = match.position
    turns: list[Turn] = []
    matches, plies = [Match(start, match.fixed)], [0]
    sealed: list[int] = []
    for token in moves:
        if isinstance(token, Claim) and token is moves[-1]:
            break
        match, completed = _step_or_blame(match, token)
        plies.append(len(turns) + 1)
        turns += completed
        matches += (
            Match(turn.position, match.fixed if turn.position.fixed_seats else ())
            for turn in completed
        )
        if not completed:
            sealed.append(len(plies) - 1)
        elif not match.pending:
            # A seat may have left meanwhile, which is a turn of its own.
            for place in sealed:
                plies[place] = len(turns)
            sealed.clear()
    for place in sealed:
        plies[place] = len(turns) + 1
    return Played(Record(start, tuple(turns), sealed=match.sealed), matches, plies)


def _step_or_blame(match: Match, token: Token) -> tuple[Match, tuple[Turn, ...]]:
    if isinstance(token, Flaw):
        raise BadMove(token, token.reason)
    if isinstance(token, Claim):
        raise BadMove(token, say("A result must come after the last move"))
    if not isinstance(token, Move):
        raise BadMove(token, say("Only moves can stand here, not tags"))
    try:
        return _step(match, token.text)
    except RulesError as error:
        raise BadMove(token, error.reason) from error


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

"""A public position of any game, and the turns that lead from one to the next."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from games.core import Event, Game, Outcome
from games.errors import BadSetup, IllegalMove, NotAwaited, UnreadableMove
from games.menus import Menu
from games.phrases import Who, say, say_count
from games.scene import Scene

LEAVE = "leave"
DRAW = "draw"
ABORT = "abort"

_LEAVERS = re.compile(rf"([1-9](?:,[1-9])*):{LEAVE}")
_SEATED = re.compile(r"([1-9]):(.+)")
_OTHER_ENDINGS = {
    "deserted": say("Every player left the game"),
    "agreed": say("The players agreed to a draw"),
    "aborted": say("The game was called off"),
}


class Turn(NamedTuple):
    """One step of a game: `moves` as a record writes them, what happened, and where it led.

    `stays_open` is true when a seat left while others still owe the moves they owed before.
    """

    moves: tuple[str, ...]
    events: tuple[Event, ...]
    position: "Position"
    stays_open: bool = False


@dataclass(frozen=True)
class Position:
    """Everything that anyone may know about a game at one moment.

    >>> from games import game
    >>> position = Position.start(game("ambush")).play({1: "sb3"}).position
    >>> position.awaited, position.as_json()["board"]
    ((2,), {'b3': '1S'})
    """

    game: Game[Any]
    seats: int
    options: tuple[tuple[str, str], ...]
    state: Any
    left: frozenset[int] = frozenset()
    _ending: str = ""

    @staticmethod
    def start(game: Game[Any], seats: int | None = None, **options: str) -> "Position":
        """The position before the first move. Raises `BadSetup`."""
        seats = game.seat_counts[0] if seats is None else seats
        if seats not in game.seat_counts:
            reason = say(
                "The number of seats in {game} must be one of: {counts}",
                game=game.title,
                counts=game.seat_counts,
            )
            raise BadSetup(reason)
        offered = {option.key: tuple(dict(option.values)) for option in game.options}
        for key, value in options.items():
            if key not in offered:
                raise BadSetup(say("{game} has no option “{key}”", game=game.title, key=key))
            if value not in offered[key]:
                reason = say("“{key}” must be one of: {values}", key=key, values=offered[key])
                raise BadSetup(reason)
        chosen = {key: options.get(key, values[0]) for key, values in offered.items()}
        return Position(game, seats, tuple(chosen.items()), game.start(seats, chosen))

    @cached_property
    def remaining(self) -> tuple[int, ...]:
        """The seats that have not left."""
        return tuple(seat for seat in range(1, self.seats + 1) if seat not in self.left)

    @cached_property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it runs."""
        if not self._ending:
            return self.game.outcome(self.state)
        if self._ending != "left":
            return Outcome(self._ending, _OTHER_ENDINGS[self._ending])
        who = tuple(map(Who, sorted(self.left)))
        phrase = say_count("{who} has left the game", "{who} have left the game", len(who), who=who)
        return Outcome("left", phrase, self.remaining)

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        """The seats that owe a move this turn."""
        return () if self.outcome else self.game.awaited(self.state)

    @property
    def is_simultaneous(self) -> bool:
        """Whether several seats owe a move, so that each is sealed until the last is in."""
        return len(self.awaited) > 1

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Points by seat, in a game that counts them."""
        return self.game.scores(self.state)

    def scene(self) -> Scene:
        """The position as something to draw."""
        return self.game.scene(self.state)

    def facing(self, seat: int) -> int:
        """The clockwise angle by which to turn the board for this seat's eyes."""
        return self.game.facing(self.state, seat)

    def menu(self, seat: int) -> Menu:
        """All that a seat may do. Raises `NotAwaited`."""
        if seat not in self.awaited:
            self._require_running()
            if not 1 <= seat <= self.seats:
                raise NotAwaited(say("This game has no seat {seat}", seat=seat))
            raise NotAwaited(say("It is not {who}'s turn", who=Who(seat)))
        return _menu(self.game, self.state, seat)

    def check(self, seat: int, text: str) -> str:
        """The canonical spelling of a legal move. Raises `UnreadableMove` or `IllegalMove`."""
        menu = self.menu(seat)
        move = self.game.spell(text)
        if menu.trace(move):
            return move
        if menu.trace(amended := self.game.amend(self.state, move)):
            return amended
        raise IllegalMove(self.game.objection(self.state, seat, move))

    def play(self, moves: Mapping[int, str]) -> Turn:
        """Check and carry out one move from each awaited seat."""
        self._require_running()
        checked = {seat: self.check(seat, moves[seat]) for seat in sorted(moves)}
        if missing := tuple(Who(seat) for seat in self.awaited if seat not in checked):
            raise IllegalMove(say("The turn still needs a move from {who}", who=missing))
        state, events = self.game.resolve(self.state, checked)
        written = tuple(f"{seat}:{move}" for seat, move in checked.items())
        return Turn(written, events, replace(self, state=state))

    def leave(self, seats: Iterable[int]) -> Turn:
        """Some seats resign, or run out of time, in the same instant."""
        self._require_running()
        leavers = frozenset(seats)
        if not leavers or not leavers <= set(self.remaining):
            raise IllegalMove(say("Only a seat that is still in the game can leave it"))
        order = sorted(leavers)
        written = (f"{','.join(map(str, order))}:{LEAVE}",)
        who = tuple(map(Who, order))
        phrase = say_count("{who} leaves the game", "{who} leave the game", len(who), who=who)
        departure = Event(LEAVE, phrase)
        after = replace(self, left=self.left | leavers)
        if len(after.remaining) < 2:
            ending = "left" if after.remaining else "deserted"
            return Turn(written, (departure,), replace(after, _ending=ending))
        state, events, stays_open = self.game.without(self.state, leavers)
        return Turn(written, (departure, *events), replace(after, state=state), stays_open)

    def draw(self) -> Turn:
        """All remaining seats agree to a draw."""
        return self._end(DRAW, "agreed")

    def abort(self) -> Turn:
        """The game is called off, with no result."""
        return self._end(ABORT, "aborted")

    def repeat(self, moves: Iterable[str]) -> Turn:
        """Play again the `moves` of a `Turn`, exactly as it wrote them."""
        match written := list(moves):
            case [only] if only == DRAW:
                return self.draw()
            case [only] if only == ABORT:
                return self.abort()
            case [only] if leavers := _LEAVERS.fullmatch(only):
                return self.leave(map(int, leavers[1].split(",")))
        moves_by_seat = {}
        for move in written:
            if not (parts := _SEATED.fullmatch(move)):
                raise UnreadableMove(say("A move must start with its seat, as in 1:d2"))
            moves_by_seat[int(parts[1])] = parts[2]
        return self.play(moves_by_seat)

    def as_json(self, legal_for: Iterable[int] | None = None) -> dict[str, Any]:
        """The documented JSON form, with the legal moves of the seats in `legal_for`."""
        outcome = self.outcome
        data: dict[str, Any] = {"over": bool(outcome), "winners": []}
        if outcome:
            data |= {"winners": list(outcome.winners), "reason": outcome.reason}
        if (scores := self.scores) is not None:
            data["scores"] = list(scores)
        data["reserves"] = [list(reserve) for reserve in self.game.reserves(self.state)]
        data["board"] = self.game.board(self.state)
        if legal_for is not None:
            data["legal"] = {str(seat): list(self.menu(seat).moves()) for seat in legal_for}
        return data

    def dump(self) -> dict[str, Any]:
        """The position as JSON data to store."""
        return {
            "seats": self.seats,
            "options": dict(self.options),
            "state": self.game.dump(self.state),
            "left": sorted(self.left),
            "ending": self._ending,
        }

    @staticmethod
    def load(game: Game[Any], data: Mapping[str, Any]) -> "Position":
        """The inverse of `dump`."""
        options = tuple((option.key, data["options"][option.key]) for option in game.options)
        state = game.load(data["state"])
        return Position(
            game, data["seats"], options, state, frozenset(data["left"]), data["ending"]
        )

    def _end(self, written: str, ending: str) -> Turn:
        self._require_running()
        event = Event(written, _OTHER_ENDINGS[ending])
        return Turn((written,), (event,), replace(self, _ending=ending))

    def _require_running(self) -> None:
        if self.outcome:
            raise NotAwaited(say("The game is over"))


# A menu is built to be shown, and wanted again moments later to check the move made from it.
@lru_cache(maxsize=256)
def _menu(game: Game[Any], state: Any, seat: int) -> Menu:
    return game.menu(state, seat)

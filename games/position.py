"""A public position of any game, and the turns that lead from one to the next."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from games.core import Event, Game, Outcome
from games.endings import ABORT, DRAW, LEAVE, OTHER_ENDINGS, departure, read_leavers, write_leavers
from games.errors import BadSetup, IllegalMove, NotAwaited, UnreadableMove, UnreadablePosition
from games.menus import Menu
from games.phrases import Phrase, Who, say, say_count
from games.scene import Piece, Scene
from games.standing import Standing

__all__ = ["ABORT", "DRAW", "LEAVE", "Fixed", "Position", "Turn"]

#: Secret moves of an earlier turn, each with its seat. A `Match` keeps them.
Fixed = tuple[tuple[int, str], ...]

_SEATED = re.compile(r"([1-9]):(.+)")


class Turn(NamedTuple):
    """One step of a game: `moves` as a record writes them, what happened, and where it led.

    `stays_open` is true when a seat left while others still owe the moves they owed before.

    A turn that fixes its moves has no `moves`. The turn that shows them has those first, then
    all that were made since, its own last.
    """

    moves: tuple[str, ...]
    events: tuple[Event, ...]
    position: "Position"
    stays_open: bool = False


class _Hold(NamedTuple):
    """What is public about fixed moves: the state they were made in, and the moves made since."""

    state: Any
    since: tuple[str, ...] = ()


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
    _hold: _Hold | None = None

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

    @staticmethod
    def from_text(
        game: Game[Any], text: str, /, seats: int | None = None, **options: str
    ) -> "Position":
        """The inverse of `as_text`. Raises `BadSetup` if it is unreadable or impossible.

        >>> from games import game
        >>> Position.from_text(game("ambush"), "1Sb3").awaited
        (2,)
        """
        if not (setup := game.setup()):
            reason = say("{game} can begin only at its usual start", game=game.title)
            raise UnreadablePosition(reason)
        start = Position.start(game, seats, **options)
        return replace(start, state=setup.state(setup.read(text)))

    def as_text(self) -> str:
        """What stands on the table, as one line. It is empty in a game that has no such form."""
        setup = self.game.setup()
        return setup.write(setup.layout(self.state)) if setup else ""

    @property
    def is_usual_start(self) -> bool:
        """Whether every game with these seats and options begins here."""
        return self == Position.start(self.game, self.seats, **dict(self.options))

    @property
    def named_options(self) -> tuple[tuple[str, str], ...]:
        """The options that a record names: see `Game.later_options`."""
        unnamed = {
            (key, values[0][0])
            for key, _, values in self.game.options
            if key in self.game.later_options
        }
        return tuple(option for option in self.options if option not in unnamed)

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
            return Outcome(self._ending, OTHER_ENDINGS[self._ending])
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
    def fixed_seats(self) -> tuple[int, ...]:
        """The seats whose moves of an earlier turn are fixed and still secret, leavers included."""
        return self.game.awaited(self._hold.state) if self._hold else ()

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Points by seat, in a game that counts them."""
        return self.game.scores(self.state)

    @property
    def round(self) -> int | None:
        """Which round is being played, in a game whose rounds take several turns."""
        return self.game.round_number(self.state)

    def standing(self) -> Standing | None:
        """Who leads and what will end the game, where the game can tell."""
        return self.game.standing(self.state)

    def captures_since(self, before: "Position") -> tuple[tuple[int, Piece], ...]:
        """The pieces captured since an earlier position, each with the seat that took it."""
        return tuple((self._captures() - before._captures()).elements())

    def in_words(self, written: str, cause: str = "") -> Phrase:
        """One of a `Turn`'s moves, from any turn of this game. `cause` is as in `leave`.

        >>> from games import game
        >>> start = Position.start(game("antshouse"))
        >>> str(start.in_words("1:e6,Wc3")), str(start.in_words("2:leave", "timeout"))
        ('Step to e6 and aim water at c3', 'Blue runs out of time')
        """
        if leavers := read_leavers(written):
            return departure(leavers, cause)
        if written in (DRAW, ABORT):
            return OTHER_ENDINGS["agreed" if written == DRAW else "aborted"]
        return self.game.move_in_words(written.rpartition(":")[2])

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

    def provisional_menu(self, seat: int) -> Menu | None:
        """What a seat may prepare while it waits, if anything. Check the move on its turn."""
        if self.outcome or seat in self.awaited or seat not in self.remaining:
            return None
        return self.game.provisional_menu(self.state, seat)

    def fixed_menu(self, seat: int) -> Menu | None:
        """The menu from which a seat picked its fixed move, while that move stands."""
        if not self._hold or seat in self.left or seat not in self.fixed_seats:
            return None
        return self._when_fixed(self._hold).menu(seat)

    def spell(self, text: str) -> str:
        """The canonical spelling of a typed move, legal or not. Raises `UnreadableMove`."""
        return self.game.spell_in(self.state, text)

    def check(self, seat: int, text: str) -> str:
        """The canonical spelling of a legal move. Raises `UnreadableMove` or `IllegalMove`."""
        menu = self.menu(seat)
        if menu.trace(text):
            return text
        move = self.spell(text)
        if menu.trace(move):
            return move
        if menu.trace(amended := self.game.amend(self.state, move)):
            return amended
        raise IllegalMove(self.game.objection(self.state, seat, move))

    def play(self, moves: Mapping[int, str], fixed: Fixed = ()) -> Turn:
        """Check and carry out one move from each awaited seat.

        While there are `fixed_seats`, this and the endings below need their `fixed` moves.
        """
        checked = self._check_all(moves)
        if fixing := self._fix():
            return fixing
        state, events = self.game.resolve(self.state, checked)
        return self._show_if_due(Turn(_written(checked), events, replace(self, state=state)), fixed)

    def leave(self, seats: Iterable[int], cause: str = "", fixed: Fixed = ()) -> Turn:
        """Some seats go in the same instant.

        A `cause` of `resigned`, `timeout`, `claimed`, `forfeit` or `stopped` changes the event's
        words, and no more.
        """
        self._require_running()
        leavers = frozenset(seats)
        if not leavers or not leavers <= set(self.remaining):
            raise IllegalMove(say("Only a seat that is still in the game can leave it"))
        written, event = (write_leavers(leavers),), Event(LEAVE, departure(leavers, cause))
        after = replace(self, left=self.left | leavers)
        if len(after.remaining) < 2:
            ending = "left" if after.remaining else "deserted"
            turn = Turn(written, (event,), replace(after, _ending=ending))
        else:
            state, events, stays_open = self.game.without(self.state, leavers)
            turn = Turn(written, (event, *events), replace(after, state=state), stays_open)
        return self._show_if_due(turn, fixed)

    def draw(self, fixed: Fixed = ()) -> Turn:
        """All remaining seats agree to a draw."""
        return self._end(DRAW, "agreed", fixed)

    def abort(self, fixed: Fixed = ()) -> Turn:
        """The game is called off, with no result."""
        return self._end(ABORT, "aborted", fixed)

    def repeat(self, moves: Iterable[str]) -> Turn:
        """Play again the `moves` of a `Turn`, exactly as it wrote them."""
        written = tuple(moves)
        if not written and (fixing := self._fix()):
            return fixing
        if not self._hold or len(written) < 2:
            return self._repeat(written, ())
        turn = self._repeat(written[-1:], (*_seated(written[: len(self.fixed_seats)]).items(),))
        if turn.moves != written:
            raise IllegalMove(say("These are not the moves made since the others were fixed"))
        return turn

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
        data |= self.game.json_extras(self.state)
        if legal_for is not None:
            data["legal"] = {str(seat): list(self.menu(seat).moves()) for seat in legal_for}
        return data

    def dump(self) -> dict[str, Any]:
        """The position as JSON data to store."""
        data = {
            "seats": self.seats,
            "options": dict(self.options),
            "state": self.game.dump(self.state),
            "left": sorted(self.left),
            "ending": self._ending,
        }
        if hold := self._hold:
            data["hold"] = {"state": self.game.dump(hold.state), "since": list(hold.since)}
        return data

    @staticmethod
    def load(game: Game[Any], data: Mapping[str, Any]) -> "Position":
        """The inverse of `dump`. An option that is newer than the data has its default."""
        options = tuple(
            (key, data["options"].get(key, values[0][0])) for key, _, values in game.options
        )
        state, left = game.load(data["state"]), frozenset(data["left"])
        stored = data.get("hold")
        hold = _Hold(game.load(stored["state"]), tuple(stored["since"])) if stored else None
        return Position(game, data["seats"], options, state, left, data["ending"], hold)

    def _captures(self) -> Counter[tuple[int, Piece]]:
        stashes = self.scene().stashes
        return Counter((stash.seat, piece) for stash in stashes for piece in stash.captures)

    def _check_all(self, moves: Mapping[int, str]) -> dict[int, str]:
        self._require_running()
        checked = {seat: self.check(seat, moves[seat]) for seat in sorted(moves)}
        if missing := tuple(Who(seat) for seat in self.awaited if seat not in checked):
            raise IllegalMove(say("The turn still needs a move from {who}", who=missing))
        return checked

    def _repeat(self, written: tuple[str, ...], fixed: Fixed) -> Turn:
        match written:
            case [only] if only == DRAW:
                return self.draw(fixed)
            case [only] if only == ABORT:
                return self.abort(fixed)
            case [only] if leavers := read_leavers(only):
                return self.leave(leavers, fixed=fixed)
        return self.play(_seated(written), fixed)

    def _fix(self) -> Turn | None:
        """The turn that fixes this one's moves, if the game holds them back."""
        if self.outcome or self._hold or not (fixing := self.game.fix(self.state)):
            return None
        state, events = fixing
        return Turn((), events, replace(self, state=state, _hold=_Hold(self.state)))

    def _show_if_due(self, turn: Turn, fixed: Fixed) -> Turn:
        """A turn made while moves are fixed: it shows them, if nobody is left to ask."""
        if not self._hold:
            return turn
        after, since = turn.position, (*self._hold.since, *turn.moves)
        if after.awaited:
            return turn._replace(position=replace(after, _hold=self._hold._replace(since=since)))
        if not fixed:
            raise IllegalMove(say("This turn shows the fixed moves, so it needs them"))
        shown = self._when_fixed(self._hold)._check_all(dict(fixed))
        state, events = after.state, turn.events
        if not after.outcome:
            kept = {seat: move for seat, move in shown.items() if seat not in after.left}
            state, sequel = self.game.show(state, kept)
            events += sequel
        return Turn((*_written(shown), *since), events, replace(after, state=state, _hold=None))

    def _when_fixed(self, hold: _Hold) -> "Position":
        return replace(self, state=hold.state, _hold=None)

    def _end(self, written: str, ending: str, fixed: Fixed) -> Turn:
        self._require_running()
        event = Event(written, OTHER_ENDINGS[ending])
        return self._show_if_due(Turn((written,), (event,), replace(self, _ending=ending)), fixed)

    def _require_running(self) -> None:
        if self.outcome:
            raise NotAwaited(say("The game is over"))


def _seated(written: Iterable[str]) -> dict[int, str]:
    moves = {}
    for move in written:
        if not (parts := _SEATED.fullmatch(move)):
            raise UnreadableMove(say("A move must start with its seat, as in 1:d2"))
        moves[int(parts[1])] = parts[2]
    return moves


def _written(moves: Mapping[int, str]) -> tuple[str, ...]:
    return tuple(f"{seat}:{move}" for seat, move in moves.items())


# A menu is built to be shown, and wanted again moments later to check the move made from it.
@lru_cache(maxsize=256)
def _menu(game: Game[Any], state: Any, seat: int) -> Menu:
    return game.menu(state, seat)

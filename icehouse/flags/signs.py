"""The patterns that the site looks for, as pure functions of how a person's latest games went."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from statistics import median
from typing import NamedTuple

#: How many of a person's latest games a sign looks at.
WINDOW = 10
#: A game that is over within this many rounds is very short.
SHORT_ROUNDS = 4
_INSTANT_ROUNDS = 2
#: A lead that is plain to see, in the game's own measure.
CLEAR_LEAD = 3
#: No shorter wait is stalling, whatever the clock.
LEAST_WAIT = 30
#: So many slow moves in a row are one wait.
_DRAG = 4


class Wait(NamedTuple):
    """How a player kept others waiting on a live clock. Times are in seconds."""

    seconds: float
    #: The median of their other moves, or of those before a drag.
    usual: float
    #: What their clock showed as it began.
    allowed: float
    #: Whether it ended with their timeout or resignation, and not with a move.
    is_last: bool = False
    #: Theirs, as they waited.
    lead: float = 0
    #: Whether they had left the table's page by its end.
    was_away: bool = False
    #: Whether it was spread over several moves.
    is_drag: bool = False

    @property
    def share(self) -> float:
        """Of their remaining time. An outage can make a wait outlast the clock."""
        return self.seconds / max(self.allowed, self.seconds, 1)

    @property
    def is_long(self) -> bool:
        """For this clock and this game. A long think that ends in a move is more common."""
        if self.is_drag:  # Anyone's last seconds go in large shares.
            return self.seconds >= max(2 * LEAST_WAIT, 2 * _DRAG * self.usual)
        share = 1 / 4 if self.is_last else 4 / 5
        return self.share >= share and self.seconds >= max(LEAST_WAIT, 4 * self.usual)


class Timing:
    """A player's moves on a live clock: what each took, and their lead on the board before it."""

    def __init__(
        self, moves: Sequence[tuple[float, float]], clock: tuple[float, float], has_left: bool
    ) -> None:
        """If the player `has_left`, the last of the `moves` is the time before that."""
        self._times = times = [seconds for seconds, _shown in moves]
        self._is_behind = [shown <= -CLEAR_LEAD for _seconds, shown in moves]
        self._waits: list[Wait] = []
        allowed, increment = clock
        for n, seconds in enumerate(times):
            usual = median(times[:n] + times[n + 1 :] or [0])
            self._waits.append(Wait(seconds, usual, allowed, has_left and n == len(times) - 1))
            allowed += increment - seconds

    def pace(self) -> tuple[float, int]:
        """Of the moves made while not clearly behind: the sum of their shares, and how many."""
        moves = zip(self._waits, self._is_behind, strict=True)
        shares = [wait.share for wait, is_behind in moves if not (is_behind or wait.is_last)]
        return sum(shares), len(shares)

    def long_wait(self) -> tuple[int, Wait] | None:
        """The last long move or else the first long drag, and the index at which it ends."""
        waits = chain(reversed(list(enumerate(self._waits))), self._drags())
        return next(((index, wait) for index, wait in waits if wait.is_long), None)

    def _drags(self) -> Iterator[tuple[int, Wait]]:
        for start in range(_DRAG - 1, len(self._waits) - _DRAG + 1):
            end = start + _DRAG
            run = self._waits[start:end]
            if all(self._is_behind[start:end]) and all(wait.share >= 1 / 8 for wait in run):
                seconds, usual = sum(self._times[start:end]), median(self._times[:start])
                yield end - 1, Wait(seconds, usual, run[0].allowed, is_drag=True)


class Showing(NamedTuple):
    """How one finished game went for one person."""

    table_id: str
    rounds: int
    won: bool = False
    resigned: bool = False
    #: Theirs as they left the game, or as their last opponent did. `None` if the rules ended it.
    lead: float | None = None
    opponents: frozenset[int] = frozenset()
    #: The opponents who were brand-new, unless the seats were given out.
    newcomers: frozenset[int] = frozenset()
    wait: Wait | None = None
    #: As `Timing` gives it.
    pace: tuple[float, int] = (0, 0)

    @property
    def is_instant_win(self) -> bool:
        return self.won and self.rounds <= _INSTANT_ROUNDS

    @property
    def is_gift(self) -> bool:
        """Whether the others left a game that they had hardly begun, or had not clearly lost."""
        is_unearned = self.won and self.lead is not None and self.lead < CLEAR_LEAD
        return is_unearned or self.is_instant_win


def short_wins(games: Sequence[Showing]) -> list[Showing]:
    """Anyone meets a few who give up at once, but seldom the same one again and again."""
    short = [game for game in games if game.is_gift and game.rounds <= SHORT_ROUNDS]
    is_one_giver = len(short) == 3 and frozenset.intersection(*(game.opponents for game in short))
    return short if len(short) >= 4 or is_one_giver else []


def new_guests(games: Sequence[Showing]) -> list[Showing]:
    """Newcomers mostly lose, so the more a win looks played for, the more of them it takes."""
    wins = [game for game in games if game.won and 2 * len(game.newcomers) > len(game.opponents)]
    is_run = (
        _meetings(game for game in wins if game.is_instant_win) >= 3
        or _meetings(game for game in wins if game.is_gift) >= 4
        or _meetings(wins) >= 9
    )
    return wins if is_run else []


def _meetings(games: Iterable[Showing]) -> int:
    """Rematches count once, since a new friend may well want several."""
    return len({game.newcomers for game in games})


def resigning_ahead(games: Sequence[Showing]) -> list[Showing]:
    """Someone who is often called away resigns level games too, so it takes more of theirs."""
    resigned = [(game, game.lead or 0) for game in games if game.resigned]
    thrown = [game for game, lead in resigned if lead >= CLEAR_LEAD]
    leaves_anyhow = any(abs(lead) < CLEAR_LEAD for _game, lead in resigned)
    return thrown if len(thrown) >= (3 if leaves_anyhow else 2) else []


def stalling(games: Sequence[Showing]) -> list[Showing]:
    """Slow players make long waits, and weak ones have more chances to, so both set the bar."""
    pace = sum(game.pace[0] for game in games) / max(1, sum(game.pace[1] for game in games))
    lost = [game for game in games if not game.won]
    stalls = [
        (game, wait)
        for game in lost
        if (wait := game.wait) and wait.is_long
        if wait.lead <= -CLEAR_LEAD and wait.share >= 7 * pace
    ]
    # A closed tab looks like a dropped connection, and a drag like hard thought.
    plain = sum(not (wait.was_away or wait.is_drag) for _game, wait in stalls)
    is_habit = (plain >= 2 or len(stalls) >= 3) and 3 * len(stalls) >= len(lost)
    return [game for game, _wait in stalls] if is_habit else []


class Sign(NamedTuple):
    #: Stored in each flag, so it never changes.
    name: str
    #: Of a person's latest games, those that show the pattern. None do, if it is not there.
    find: Callable[[Sequence[Showing]], list[Showing]]
    #: Whether it looks at games on a live clock, and not at rated games.
    is_about_time: bool = False


SHORT_WINS = Sign("short-wins", short_wins)
NEW_GUESTS = Sign("new-guests", new_guests)
RESIGNING_AHEAD = Sign("resigning-ahead", resigning_ahead)
STALLING = Sign("stalling", stalling, is_about_time=True)
SIGNS = (SHORT_WINS, NEW_GUESTS, RESIGNING_AHEAD, STALLING)

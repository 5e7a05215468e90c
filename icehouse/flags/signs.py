"""The patterns that the site looks for, as pure functions of how a person's latest games went."""

from collections.abc import Callable, Iterable, Sequence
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


class Wait(NamedTuple):
    """The longest that a player kept others waiting on a live clock. Times are in seconds."""

    seconds: float
    #: The median of their other moves.
    usual: float
    #: What their clock showed as it began.
    allowed: float
    #: Whether it ended with their timeout or resignation, and not with a move.
    is_last: bool
    #: Theirs, as they waited.
    lead: float = 0
    #: Whether they had left the table's page by its end.
    was_away: bool = False

    @staticmethod
    def longest(times: Sequence[float], initial: float, increment: float, has_left: bool) -> "Wait":
        """Of what each move took. If the player `has_left`, the last is the time before that."""
        *others, most = sorted(times)
        index = times.index(most)
        allowed = initial + increment * index - sum(times[:index])
        return Wait(most, median(others or [0]), allowed, has_left and index == len(times) - 1)

    @property
    def is_long(self) -> bool:
        """For this clock and this player. A long think that ends in a move is more common."""
        share = 1 / 4 if self.is_last else 4 / 5
        return self.seconds >= max(LEAST_WAIT, share * self.allowed, 6 * self.usual)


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
    thrown = [game for game in games if game.resigned and (game.lead or 0) >= CLEAR_LEAD]
    return thrown if len(thrown) >= 2 else []


def stalling(games: Sequence[Showing]) -> list[Showing]:
    """A closed tab looks like a dropped connection, so it takes more of those."""
    stalled = [
        game
        for game in games
        if not game.won and game.wait and game.wait.is_long and game.wait.lead <= -CLEAR_LEAD
    ]
    watched = [game for game in stalled if game.wait and not game.wait.was_away]
    return stalled if len(watched) >= 2 or len(stalled) >= 3 else []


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

"""A game clock as a value. Times are whole milliseconds, and `now` is always passed in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Invalid

SECOND = 1000
DAY = 24 * 60 * 60 * SECOND
#: Of the time that a move spends on the network, this much is given back.
MOST_LAG = 500


class TimeControl(NamedTuple):
    """A Fischer clock, or with `per_move` a fresh `initial` for every move."""

    initial: int
    increment: int = 0
    per_move: bool = False

    @staticmethod
    def fischer(initial: float, increment: float) -> "TimeControl":
        """From seconds: the time that each seat starts with, and gains with each move."""
        if not 10 <= initial <= 24 * 60 * 60:
            raise Invalid(_("A clock starts with between 10 seconds and 24 hours."))
        if not 0 <= increment <= 60 * 60:
            raise Invalid(_("The time added for each move is between 0 seconds and an hour."))
        return TimeControl(round(initial * SECOND), round(increment * SECOND))

    @staticmethod
    def days(days: int) -> "TimeControl":
        """So many days for each move."""
        if not 1 <= days <= 30:
            raise Invalid(_("A move may be given between 1 and 30 days."))
        return TimeControl(days * DAY, per_move=True)


class Clock(NamedTuple):
    """What each seat had `left` at the moment `since`, and whose time has run from then on."""

    control: TimeControl
    left: tuple[int, ...]
    running: tuple[int, ...] = ()
    since: int = 0

    @staticmethod
    def set(control: TimeControl, seats: int) -> "Clock":
        """Full and stopped."""
        return Clock(control, (control.initial,) * seats)

    def read(self, now: int) -> tuple[int, ...]:
        """Each seat's time, which is negative for a seat that is overdue."""
        spent = max(0, now - self.since)
        return tuple(
            left - spent if seat in self.running else left for seat, left in enumerate(self.left, 1)
        )

    def run(self, seats: Iterable[int], now: int) -> "Clock":
        """From now on, only these seats' time runs."""
        return Clock(self.control, self.read(now), tuple(seats), max(now, self.since))

    def credit(self, seats: Iterable[int], now: int) -> "Clock":
        """Stop, and give these seats what a finished move earns."""
        initial, increment, per_move = self.control
        left = list(self.read(now))
        for seat in seats:
            left[seat - 1] = initial if per_move else left[seat - 1] + increment
        return Clock(self.control, tuple(left), (), max(now, self.since))

    def refund(self, seat: int, lag: int) -> "Clock":
        """Give a seat back the time that its move was on the way, within the bound."""
        left = list(self.left)
        left[seat - 1] += max(0, min(lag, MOST_LAG))
        return self._replace(left=tuple(left))

    def uncredit(self, seats: Iterable[int], now: int) -> "Clock":
        """Stop, and take away what moves that are undone had earned, but never the last second."""
        initial, increment, per_move = self.control
        left = [initial] * len(self.left) if per_move else list(self.read(now))
        for seat in seats:
            left[seat - 1] = max(left[seat - 1] - increment, min(left[seat - 1], SECOND))
        return Clock(self.control, tuple(left), (), max(now, self.since))

    @property
    def deadline(self) -> int | None:
        """When the first running seat runs out."""
        return min((self.since + self.left[seat - 1] for seat in self.running), default=None)

    def flagged(self, now: int) -> tuple[int, ...]:
        """The seats that ran out first, in one instant, if that instant has come."""
        if (deadline := self.deadline) is None or now < deadline:
            return ()
        return tuple(seat for seat in self.running if self.since + self.left[seat - 1] == deadline)

    @staticmethod
    def load(data: list[Any]) -> "Clock":
        """From the JSON array that a clock is stored as."""
        control, left, running, since = data
        return Clock(TimeControl(*control), tuple(left), tuple(running), since)

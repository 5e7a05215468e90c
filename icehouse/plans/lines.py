"""Lines of planned moves, and the rules for them. Nothing here reads or writes a table.

A line is the opponent's move, the planner's answer, and so on in pairs.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from django.utils.translation import gettext as _

from games import Position, RulesError
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Invalid
from icehouse.lib.text import printable

Line = list[str]

#: As a line's first move: any that no other line names.
ANY = "*"
MOST_MOVES = 200
#: A position can have a thousand moves for `ANY` to stand for, so a search tries no more than this.
_MOST_TRIED = 6000


class _Fault(Exception):
    """The move at `index` of a line cannot be made."""

    def __init__(self, index: int, reason: str) -> None:
        self.index, self.reason = index, reason


class Referee:
    """Judges one seat's lines from one position, in which that seat waits."""

    def __init__(self, position: Position, seat: int) -> None:
        self._position, self._seat = position, seat
        self._tries_left = _MOST_TRIED

    def check(self, lines: Sequence[Sequence[str]]) -> list[Line]:
        """The lines as the game spells them, each once. Raises `Invalid`."""
        require_few(lines)
        checked = [self._check(number, line) for number, line in enumerate(lines, 1)]
        for (first, one), (second, other) in combinations(enumerate(checked, 1), 2):
            if conflict(one, other):
                message = _("Lines %(first)d and %(second)d answer one move differently.")
                raise Invalid(message % {"first": first, "second": second})
        return _distinct(checked)

    def playable(self, line: Line) -> Line:
        """As many of its pairs as are legal."""
        legal: Line = []
        with suppress(_Fault):
            for move in self._walk(line):
                legal.append(move)
        return legal[: len(legal) // 2 * 2]

    def example(self, line: Line) -> Line:
        """The line with a move in the place of `ANY`. Empty if none is found."""
        with suppress(_Fault):
            return self._search(line) if line[0] == ANY else line
        return []

    def _check(self, number: int, typed: Sequence[str]) -> Line:
        if not typed or len(typed) % 2:
            message = _("Line %(line)d must start with your opponent’s move and end with yours.")
            raise Invalid(message % {"line": number})
        line = [printable(move) for move in typed]
        try:
            if line[0] != ANY:
                return list(self._walk(line))
            line[1:] = (self._spell(line, index) for index in range(1, len(line)))
            self._search(line)
        except _Fault as fault:
            blanks = {"line": number, "move": fault.index + 1, "reason": fault.reason}
            raise Invalid(_("Line %(line)d, move %(move)d: %(reason)s") % blanks) from None
        return line

    def _spell(self, line: Line, index: int) -> str:
        try:
            return self._position.spell(line[index])
        except RulesError as error:
            raise _Fault(index, words(error.reason)) from None

    def _search(self, line: Line) -> Line:
        """Raises the latest fault if no first move makes the rest legal.

        A search that runs out of tries finds nothing, and the line is judged when its turn comes.
        """
        faults = []
        for first in self._position.menu(self._position.awaited[0]).moves():
            if self._tries_left <= 0:
                return []
            try:
                return list(self._walk([first, *line[1:]]))
            except _Fault as fault:
                faults.append(fault)
        raise max(faults, key=lambda fault: fault.index)

    def _walk(self, line: Line) -> Iterator[str]:
        position = self._position
        for index, text in enumerate(line):
            self._tries_left -= 1
            if not position.awaited:
                raise _Fault(index, _("The game is over by then."))
            mover = position.awaited[0]
            if (mover == self._seat) != bool(index % 2):
                raise _Fault(index, _("The players do not take turns here."))
            try:
                move = position.check(mover, text)
                position = position.play({mover: move}).position
            except RulesError as error:
                raise _Fault(index, words(error.reason)) from None
            yield move


def require_few(lines: Sequence[Sequence[str]]) -> None:
    """Raises `Invalid`."""
    if sum(map(len, lines)) > MOST_MOVES:
        raise Invalid(_("You can plan up to %(most)d moves in a game.") % {"most": MOST_MOVES})


def conflict(one: Line, other: Line) -> bool:
    """Whether the two answer one move differently."""
    pairs = enumerate(zip(one, other, strict=False))
    return bool(next((index for index, (a, b) in pairs if a != b), 0) % 2)


def covers(line: Line, part: Line) -> bool:
    return line[: len(part)] == part


def reply(lines: Sequence[Line], move: str, position: Position) -> tuple[str, list[Line]] | None:
    """The legal answer to the `move` that led to `position`, and what is left of the lines."""
    named = [line for line in lines if line[0] == move]
    if not (begun := named or [line for line in lines if line[0] == ANY]):
        return None
    seat = position.awaited[0]
    try:
        answer = position.check(seat, begun[0][1])
    except RulesError:
        return None
    referee = Referee(position.play({seat: answer}).position, seat)
    return answer, _distinct([rest for line in begun if (rest := referee.playable(line[2:]))])


def _distinct(lines: Sequence[Line]) -> list[Line]:
    return [list(line) for line in dict.fromkeys(map(tuple, lines))]

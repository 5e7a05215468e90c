"""What the computer advises and why, in words: its best moves, and the opponent's threat."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from games import Position, Who, say
from games.phrases import Phrase, say_count
from icehouse.board import tell
from icehouse.lib.i18n import words
from icehouse.study.judging import DECISIVE, Counsel, Outlook
from icehouse.study.presenters.advice import lead_in_words
from icehouse.study.sources import Names


class Suggestion(NamedTuple):
    move: str
    #: For the seat that is to move, as "+1.5".
    score: str
    standing: str
    #: What comes of it, a sentence each.
    upshot: list[SafeString]
    #: Each move of the line, with who makes it.
    steps: list[SafeString]
    #: The same as the board takes it.
    line: str


class Advice(NamedTuple):
    mover: str
    suggestions: list[Suggestion]
    #: Empty where the computer cannot tell.
    threat: str
    is_threatened: bool


def advice(position: Position, counsel: Counsel, names: Names) -> Advice:
    """The `advice` of `study/parts/counsel.html`, for the position that was asked about."""
    suggestions = [_suggestion(position, each, names) for each in counsel.outlooks]
    threat = tell(_threat(counsel.passed, counsel.threat), names) if counsel.passed else ""
    return Advice(names(position.awaited[0]), suggestions, threat, bool(counsel.threat))


def _suggestion(start: Position, outlook: Outlook, names: Names) -> Suggestion:
    positions, steps = [start], []
    for move in outlook.line:
        (seat,) = positions[-1].awaited
        steps.append(
            tell(say("{who}: {prompt}", who=Who(seat), prompt=start.in_words(move)), names)
        )
        positions.append(positions[-1].play({seat: move}).position)
    return Suggestion(
        words(start.in_words(outlook.best), names),
        _score(outlook.lead if start.awaited == (1,) else -outlook.lead),
        lead_in_words(outlook.lead, names),
        [tell(phrase, names) for phrase in _upshot(positions)],
        steps,
        " ".join(outlook.line),
    )


def _score(lead: float) -> str:
    if abs(lead) >= DECISIVE:
        return pgettext("of a move", "Wins") if lead > 0 else pgettext("of a move", "Loses")
    rounded = round(lead, 1)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return sign + number_format(abs(rounded), 1)


def _upshot(positions: Sequence[Position]) -> Iterator[Phrase]:
    """Each capture along a line, and then who is the better for it."""
    captures = [
        (made, seat, pips)
        for made, (before, after) in enumerate(pairwise(positions))
        for seat, pips in _captured(before, after).items()
    ]
    for place, (made, seat, pips) in enumerate(captures):
        yield _capture(Who(seat), pips, made, is_first=not place)
    start, end = positions[0], positions[-1]
    if end.outcome:
        yield _ending(end.outcome.winners)
    elif not captures:
        yield say_count(
            "Nothing is captured in {count} move.",
            "Nothing is captured in the next {count} moves.",
            len(positions) - 1,
        )
    elif len(captures) > 1:
        yield _balance(_captured(start, end))


def _captured(before: Position, after: Position) -> dict[int, int]:
    """By seat, the pips that it took."""
    pips: dict[int, int] = {}
    for seat, piece in after.captures_since(before):
        pips[seat] = pips.get(seat, 0) + piece.size
    return pips


def _capture(who: Who, pips: int, made: int, *, is_first: bool) -> Phrase:
    if not made:
        return say_count(
            "{who} captures {count} pip at once.",
            "{who} captures {count} pips at once.",
            pips,
            who=who,
        )
    if is_first and made > 1:
        return say_count(
            "Later {who} captures {count} pip.", "Later {who} captures {count} pips.", pips, who=who
        )
    return say_count(
        "Then {who} captures {count} pip.", "Then {who} captures {count} pips.", pips, who=who
    )


def _balance(pips: dict[int, int]) -> Phrase:
    if not (gain := pips.get(1, 0) - pips.get(2, 0)):
        return say("The exchange is even.")
    return say_count(
        "In all, {who} gains {count} pip.",
        "In all, {who} gains {count} pips.",
        abs(gain),
        who=Who(1 if gain > 0 else 2),
    )


def _ending(winners: tuple[int, ...]) -> Phrase:
    if len(winners) == 1:
        return say("{who} wins the game.", who=Who(winners[0]))
    return say("The game ends in a draw.")


def _threat(passed: Position, move: str | None) -> Phrase:
    (seat,) = passed.awaited
    who = Who(seat)
    if not move:
        return say("{who} threatens no capture.", who=who)
    after, how = passed.play({seat: move}).position, passed.in_words(move)
    if after.outcome and after.outcome.winners == (seat,):
        return say("{who} threatens to win the game: {move}.", who=who, move=how)
    pips = _captured(passed, after)
    return say_count(
        "{who} threatens to gain {count} pip: {move}.",
        "{who} threatens to gain {count} pips: {move}.",
        2 * pips.get(seat, 0) - sum(pips.values()),
        who=who,
        move=how,
    )

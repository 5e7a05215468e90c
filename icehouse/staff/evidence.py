"""What a table's log shows of how it was played, and what hung on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from icehouse.clubs.models import Pairing
from icehouse.flags import pauses
from icehouse.rivals.models import RatingChange
from icehouse.staff import verdicts
from icehouse.staff.labels import duration
from icehouse.study import reviews
from icehouse.study.accuracy import Accuracy, accuracy
from icehouse.study.judging import Judgement
from icehouse.study.models import Review
from icehouse.study.presenters.results import WAYS_TO_LEAVE
from icehouse.tables.matches import set_tally
from icehouse.tables.models import Ending, Entry, Kind, Table
from icehouse.tables.payloads import Played, Sealed, Via
from icehouse.tables.presenters import labels
from icehouse.tables.selectors import moment, turns_in_force
from icehouse.tables.visibility import Viewer

_VIAS: dict[str, str] = {
    Via.PAGE: gettext_noop("From a page"),
    Via.PREMOVE: gettext_noop("Premove"),
    Via.API: gettext_noop("By the API"),
    Via.PLAN: gettext_noop("Planned move"),
}
#: A short game's bars are as narrow as those of one this long.
_LEAST_BARS = 12


class Move(NamedTuple):
    """A move, or the wait with which a seat left the game."""

    number: int
    seat: int
    seconds: float
    via: str = ""
    verdict: str = ""
    is_mistake: bool = False
    #: How the seat left, if this was no move.
    leaving: str = ""

    @property
    def time(self) -> str:
        return duration(self.seconds)


class Bar(NamedTuple):
    """Its sizes are percentages of the graph."""

    move: Move
    x: str
    y: str
    width: str
    height: str


class Player(NamedTuple):
    seat: int
    name: str
    bars: list[Bar]
    usual: str
    longest: str
    #: How many of their moves came each way.
    vias: list[tuple[str, int]]
    accuracy: Accuracy | None
    change: RatingChange | None


class Evidence(NamedTuple):
    """`staff/evidence.html` shows it."""

    players: list[Player]
    #: By the number of its entry.
    moves: dict[int, Move]
    #: The time at the top of each graph.
    top: str
    #: Why there are no verdicts, or no evidence at all.
    lack: str
    is_being_reviewed: bool
    pairing: Pairing | None
    match: str


def of(request: HttpRequest, table: Table, log: Sequence[Entry]) -> Evidence:
    """`log` is as the admin sees it, so a move that is still secret is in no figure."""
    viewer = Viewer.of(table, request.user.pk)
    stakes = _pairing(table), _match(table)
    if not table.has_ended and viewer.has_sat:
        return Evidence(
            [], {}, "", _("You play in this game, so this waits for its end."), False, *stakes
        )
    review = verdicts.reviews_of([table]).get(table.id)
    lack = _why_no_verdicts(table, review, request.user.pk)
    judged = reviews.judged(review) if review and not lack else []
    moves = sorted([*_moves(log, judged), *_leavings(table, log)])
    top = max((move.seconds for move in moves), default=0)
    changes = {each.seat: each for each in RatingChange.objects.filter(table=table)}
    players = [
        _player(table, seat, moves, top, accuracy(judged, seat), changes.get(seat))
        for seat in table.seating
    ]
    by_entry = {move.number: move for move in moves}
    is_being_reviewed = bool(review and not review.is_finished)
    return Evidence(players, by_entry, duration(top), lack, is_being_reviewed, *stakes)


def _why_no_verdicts(table: Table, review: Review | None, admin_id: int | None) -> str:
    if not table.rules.is_reviewable:
        message = _("%(game)s has no reviews, because its moves cannot be judged one at a time.")
        return message % {"game": table.rules.title}
    if not table.has_ended:
        return _("The engine gives its verdicts once the game is over.")
    if review and not review.is_finished:
        return _("The engine is reviewing this game.")
    if review and verdicts.would_advise(table, admin_id):
        return _(
            "You have one of this game’s positions in a game of your own, so the verdicts wait."
        )
    return ""


def _moves(log: Sequence[Entry], judged: Sequence[Judgement]) -> Iterator[Move]:
    plies = {entry.number: ply for ply, entry in enumerate(turns_in_force(log), 1)}
    by_ply = {each.ply: each for each in judged}
    for entry in log:
        payload = entry.payload
        if entry.seat and isinstance(payload, Sealed | Played) and payload.took is not None:
            via = _(_VIAS[payload.via]) if payload.via else ""
            move = Move(entry.number, entry.seat, payload.took, via)
            if judgement := by_ply.get(plies.get(entry.number, 0)):
                words, is_mistake = verdicts.in_words(judgement), verdicts.is_mistake(judgement)
                move = move._replace(verdict=words, is_mistake=is_mistake)
            yield move


def _leavings(table: Table, log: Sequence[Entry]) -> Iterator[Move]:
    """Timed as the flags time them, so that a case's graph agrees with its flag."""
    if not table.position.left:
        return
    play = [entry for entry in log if entry.kind in (Kind.STARTED, *pauses.KINDS)]
    for pause in pauses.pauses(moment(table, [], 0)[0], play):
        if pause.cause in WAYS_TO_LEAVE:
            how = str(Ending(pause.cause).label)
            yield Move(pause.number, pause.seat, round(pause.seconds, 1), leaving=how)


def _player(
    table: Table,
    seat: int,
    moves: Sequence[Move],
    top: float,
    accuracy: Accuracy | None,
    change: RatingChange | None,
) -> Player:
    own = [move for move in moves if move.seat == seat]
    most = max([_LEAST_BARS, *Counter(move.seat for move in moves).values()])
    bars = []
    for place, move in enumerate(own):
        height = max(3, 100 * move.seconds / (top or 1))  # A premove must show too.
        sizes = 100 * place / most, 100 - height, 80 / most, height
        x, y, width, tall = (f"{size:.2f}%" for size in sizes)
        bars.append(Bar(move, x, y, width, tall))
    planned = _(_VIAS[Via.PLAN])  # It takes no time, which says nothing of the player's pace.
    times = [move.seconds for move in own if not move.leaving and move.via != planned]
    return Player(
        seat,
        labels.seat_name(table, seat),
        bars,
        duration(round(median(times), 1)) if times else "",
        duration(max(move.seconds for move in own)) if own else "",
        Counter(move.via for move in own if move.via).most_common(),
        accuracy,
        change,
    )


def _pairing(table: Table) -> Pairing | None:
    found = Pairing.objects.filter(table=table).select_related("event__club")
    return found.first() if table.is_assigned else None


def _match(table: Table) -> str:
    """Its place in a match, and the games won so far."""
    if not (table.match_games and (tally := set_tally(table))):
        return ""
    wins = ", ".join(f"{labels.seat_name(table, n)} {each[0]:g}" for n, each in enumerate(tally, 1))
    place = _("Game %(number)s of %(games)s") % {
        "number": table.set_number,
        "games": table.match_games,
    }
    return " · ".join(filter(None, [place, wins, labels.match_result(table)]))

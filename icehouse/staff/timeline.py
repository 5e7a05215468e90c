"""A table's log as lines to read. It is given only what `visibility` lets the admin see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games import Event, Phrase
from icehouse.lib.i18n import words
from icehouse.staff.acts import signature, told
from icehouse.staff.labels import duration, ending_label
from icehouse.tables.models import Ending, Entry, Kind, Offer, Table
from icehouse.tables.payloads import (
    AboutOffer,
    Chat,
    Ended,
    HandedOver,
    Joined,
    Moderated,
    OnHoliday,
    Played,
    Refused,
    Removed,
    Reported,
    Sealed,
    Secret,
    Started,
    StoodUp,
    TakenBack,
)
from icehouse.tables.presenters.labels import bot_name, person_name, result_headline
from icehouse.tables.selectors import standing_turns
from icehouse.tables.visibility import hidden_lines

# Each of these follows the name of whoever did it.
_PLAIN = {
    Kind.CREATED: gettext_noop("Created the table"),
    Kind.JOINED: gettext_noop("Took a seat"),
    Kind.CHALLENGED: gettext_noop("Was challenged"),
    Kind.TURNED_DOWN: gettext_noop("Declined the challenge"),
    Kind.REMINDED: gettext_noop("Was warned that little time is left"),
    Kind.STOOD_UP: gettext_noop("Stood up"),
    Kind.REMOVED: gettext_noop("Removed by the host"),
    Kind.INVITE_REPLACED: gettext_noop("The host replaced the invite"),
    Kind.STARTED: gettext_noop("The game started"),
    Kind.SEALED: gettext_noop("Sealed a move"),
    Kind.REFUSED: gettext_noop("Sent a move that was refused"),
    Kind.UNSEALED: gettext_noop("Withdrew the sealed move"),
    Kind.REMATCH: gettext_noop("The rematch started"),
    Kind.CAME: gettext_noop("Connected"),
    Kind.WENT: gettext_noop("Disconnected"),
    Kind.RENAMED: gettext_noop("Has a new name"),
}
_OFFERS = {
    (Kind.OFFERED, Offer.DRAW): gettext_noop("Offered a draw"),
    (Kind.OFFERED, Offer.TAKEBACK): gettext_noop("Asked for a takeback"),
    (Kind.OFFERED, Offer.REMATCH): gettext_noop("Offered a rematch"),
    (Kind.OFFERED, Offer.HANDOVER): gettext_noop("Asked for this seat while its player was away"),
    (Kind.ACCEPTED, Offer.DRAW): gettext_noop("Accepted the draw"),
    (Kind.ACCEPTED, Offer.TAKEBACK): gettext_noop("Allowed the takeback"),
    (Kind.ACCEPTED, Offer.REMATCH): gettext_noop("Accepted the rematch"),
    (Kind.ACCEPTED, Offer.HANDOVER): gettext_noop("Approved the request for a seat"),
    (Kind.DECLINED, Offer.DRAW): gettext_noop("Declined the draw"),
    (Kind.DECLINED, Offer.TAKEBACK): gettext_noop("Declined the takeback"),
    (Kind.DECLINED, Offer.REMATCH): gettext_noop("Declined the rematch"),
    (Kind.DECLINED, Offer.HANDOVER): gettext_noop("Declined the request for a seat"),
    (Kind.WITHDRAWN, Offer.DRAW): gettext_noop("Withdrew the offer of a draw"),
    (Kind.WITHDRAWN, Offer.TAKEBACK): gettext_noop("Withdrew the request for a takeback"),
    (Kind.WITHDRAWN, Offer.REMATCH): gettext_noop("Withdrew the offer of a rematch"),
    (Kind.WITHDRAWN, Offer.HANDOVER): gettext_noop("Withdrew the request for a seat"),
    (Kind.LAPSED, Offer.DRAW): gettext_noop("The offer of a draw lapsed"),
    (Kind.LAPSED, Offer.TAKEBACK): gettext_noop("The request for a takeback lapsed"),
    (Kind.LAPSED, Offer.REMATCH): gettext_noop("The offer of a rematch lapsed"),
    (Kind.LAPSED, Offer.HANDOVER): gettext_noop("The request for a seat lapsed"),
}
_SECRETS = {
    Kind.SEALED: gettext_noop("Secret until it is revealed or the game is over"),
    Kind.REFUSED: gettext_noop("Secret while it could give a sealed move away"),
    Kind.CHAT: gettext_noop("Secret from players until the game is over"),
}


class Move(NamedTuple):
    """A move's notation, and its seat where the line does not already say."""

    text: str
    seat: int | None = None


@dataclass
class Line:
    """One entry in words. `secret` says what is being withheld, and until when."""

    number: int
    at: datetime
    kind: str
    seat: int | None
    who: str
    text: str = ""
    moves: list[Move] = field(default_factory=list)
    #: The fixed moves that this turn revealed, and those made since they were fixed.
    shown: list[Move] = field(default_factory=list)
    took: str = ""
    quote: str = ""
    details: list[str] = field(default_factory=list)
    secret: str = ""
    flags: list[str] = field(default_factory=list)
    is_undone: bool = False
    can_be_hidden: bool = False


def reseat(names: dict[int, str], entry: Entry) -> dict[int, str]:
    """Who sits where after an entry, given who did before it."""
    match entry.payload:
        case Joined(bot) if entry.seat and bot:
            return names | {entry.seat: bot_name(bot)}
        case Joined() | HandedOver() if entry.seat:
            return names | {entry.seat: person_name(entry.author)}
        case StoodUp() | Removed():
            return {seat: name for seat, name in names.items() if seat != entry.seat}
        case Started(renumbered=renumbered) if renumbered:
            return {new: names[old] for old, new in renumbered}
    return names


def timeline(table: Table, log: Sequence[Entry]) -> list[Line]:
    narrator = _Narrator(table, log)
    return [narrator.tell(entry) for entry in log]


class _Narrator:
    """Tells the entries of one log, in order."""

    def __init__(self, table: Table, log: Sequence[Entry]) -> None:
        self._table = table
        self._names: dict[int, str] = {}
        self._people = {each.pk: each for e in log for each in (e.person, e.author) if each}
        self._standing = {entry.number for entry in standing_turns(log)}
        self._hidden = hidden_lines(log)
        self._reported = {e.payload.line for e in log if isinstance(e.payload, Reported)}
        self._offerers: dict[str, int | None] = {}

    def tell(self, entry: Entry) -> Line:
        seated = reseat(self._names, entry)
        who = (self._names | seated).get(entry.seat or 0, "")
        self._names = seated
        line = Line(entry.number, entry.at, entry.kind, entry.seat, who)
        if entry.person:
            line.who = person_name(entry.author)
        kind, payload = Kind(entry.kind), entry.payload
        if isinstance(payload, Played | Sealed | Secret) and payload.took is not None:
            line.took = duration(payload.took)
        if kind in _PLAIN:
            line.text = _(_PLAIN[kind])
        if kind == Kind.CHAT:
            self._mark_chat(line)
        self._tell_play(line, entry)
        self._tell_dealings(line, entry)
        return line

    def _tell_play(self, line: Line, entry: Entry) -> None:
        match payload := entry.payload:
            case Secret():
                line.secret = _(_SECRETS[Kind(entry.kind)])
            case Played():
                self._played(line, payload)
            case Sealed(move):
                line.moves = [Move(move)]
            case Refused(move, reason):
                line.moves, line.details = [Move(move)], [words(Phrase.load(reason))]
            case TakenBack(undone=undone):
                text = ngettext(
                    "%(count)d move was taken back", "%(count)d moves were taken back", len(undone)
                )
                line.text = text % {"count": len(undone)}
                line.moves = [move for turn in undone for move in _moves(turn)]
            case Ended(ending):
                line.text = result_headline(self._table)
                line.details = [ending_label(self._table.game, ending)]

    def _tell_dealings(self, line: Line, entry: Entry) -> None:
        match payload := entry.payload:
            case AboutOffer(offer):
                self._offer(line, Offer(offer))
            case HandedOver(undo):
                line.text = _("Took the seat back") if undo else _("Was handed the seat")
            case OnHoliday(None):
                line.text = _("Came back from holiday")
            case OnHoliday(str(until)):
                day = date_format(datetime.fromisoformat(until), "j M Y, H:i")
                line.text = _("Went on holiday until %(day)s") % {"day": day}
            case Chat(text):
                line.quote = text
            case Reported(number):
                line.text = _("Reported the chat line in entry %(line)d") % {"line": number}
            case Moderated(reason=reason, subject=subject):
                line.who, line.text = (
                    signature(entry),
                    told(payload, self._people.get(subject or 0)),
                )
                line.details = [_("Reason: %(reason)s") % {"reason": reason}]
                line.flags.append(_("Admin"))

    def _played(self, line: Line, played: Played) -> None:
        line.details = [words(Event.load(event).phrase) for event in played.events]
        moves = _moves(played.moves)
        if played.opening:
            line.text, line.moves = _("Given as the opening"), moves
        elif not moves:
            line.text = _("The sealed moves were fixed")
        elif played.cause:  # A turn that shows fixed moves lists its own last.
            line.text, line.shown = str(Ending(played.cause).label), moves[:-1]
        elif line.seat:
            line.text, line.moves, line.shown = _("Played"), [Move(moves[-1].text)], moves[:-1]
        else:
            line.text, line.moves = _("The sealed moves were revealed"), moves
        if line.number not in self._standing:
            line.is_undone = True
            line.flags.append(_("Taken back"))

    def _offer(self, line: Line, offer: Offer) -> None:
        kind = Kind(line.kind)
        if kind == Kind.OFFERED:
            self._offerers[offer] = line.seat
        elif kind == Kind.DECLINED and offer != Offer.HANDOVER:
            # The first release logged a withdrawal as its own maker's refusal.
            kind = Kind.WITHDRAWN if self._offerers.get(offer) == line.seat else kind
        line.text = _(_OFFERS[kind, offer])

    def _mark_chat(self, line: Line) -> None:
        line.text = _("To the players") if line.seat else _("To the spectators")
        if line.number in self._reported:
            line.flags.append(_("Reported"))
        if line.number in self._hidden:
            line.flags.append(_("Hidden by an admin"))
        else:
            line.can_be_hidden = True


def _moves(written: Iterable[str]) -> list[Move]:
    parts = (move.rpartition(":") for move in written)
    return [Move(text, int(seat) if seat.isdigit() else None) for seat, _colon, text in parts]

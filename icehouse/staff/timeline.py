"""A table's log in words, a row for each entry. It gets only what `visibility` lets admins see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games import Event, Phrase
from icehouse.lib.i18n import words
from icehouse.people.phrases import wording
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
    SpectatorsChat,
    Started,
    StoodUp,
    TakenBack,
    Threats,
)
from icehouse.tables.presenters.labels import bot_name, person_name, result_as_played
from icehouse.tables.selectors import turns_in_force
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
    """A move's notation, and its seat where the row does not already say."""

    text: str
    seat: int | None = None


@dataclass
class TimelineRow:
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
    is_reported: bool = False
    is_hidden: bool = False
    is_erased: bool = False


def reseat(table: Table, names: dict[int, str], entry: Entry) -> dict[int, str]:
    """Who sits where after an entry, given who did before it."""
    match entry.payload:
        case Joined(bot) if entry.seat and bot:
            return names | {entry.seat: bot_name(table.game, bot)}
        case Joined() | HandedOver() if entry.seat:
            return names | {entry.seat: person_name(entry.author)}
        case StoodUp() | Removed():
            return {seat: name for seat, name in names.items() if seat != entry.seat}
        case Started(renumbered=renumbered) if renumbered:
            return {new: names[old] for old, new in renumbered}
    return names


def timeline(table: Table, log: Sequence[Entry]) -> list[TimelineRow]:
    narrator = _Narrator(table, log)
    return [narrator.tell(entry) for entry in log]


class _Narrator:
    """Tells the entries of one log, in order."""

    def __init__(self, table: Table, log: Sequence[Entry]) -> None:
        self._table = table
        self._names: dict[int, str] = {}
        self._people = {each.pk: each for e in log for each in (e.person, e.author) if each}
        self._in_force = {entry.number for entry in turns_in_force(log)}
        self._hidden = hidden_lines(log)
        self._reported = {e.payload.line for e in log if isinstance(e.payload, Reported)}
        self._offerers: dict[str, int | None] = {}

    def tell(self, entry: Entry) -> TimelineRow:
        seated = reseat(self._table, self._names, entry)
        who = (self._names | seated).get(entry.seat or 0, "")
        self._names = seated
        row = TimelineRow(entry.number, entry.at, entry.kind, entry.seat, who)
        if entry.person:
            row.who = person_name(entry.author)
        kind, payload = Kind(entry.kind), entry.payload
        if isinstance(payload, Played | Sealed | Secret) and payload.took is not None:
            row.took = duration(payload.took)
        if kind in _PLAIN:
            row.text = _(_PLAIN[kind])
        if kind == Kind.CHAT:
            self._mark_chat(row)
        self._tell_play(row, entry)
        self._tell_dealings(row, entry)
        self._tell_talk(row, entry)
        return row

    def _tell_play(self, row: TimelineRow, entry: Entry) -> None:
        match payload := entry.payload:
            case Secret():
                row.secret = _(_SECRETS[Kind(entry.kind)])
            case Played():
                self._played(row, payload)
            case Sealed(move):
                row.moves = [Move(move)]
            case Refused(move, reason):
                row.moves, row.details = [Move(move)], [words(Phrase.load(reason))]
            case TakenBack(undone=undone):
                text = ngettext(
                    "%(count)d move was taken back", "%(count)d moves were taken back", len(undone)
                )
                row.text = text % {"count": len(undone)}
                row.moves = [move for turn in undone for move in _moves(turn)]
            case Ended(ending):
                row.text = result_as_played(self._table)
                row.details = [ending_label(self._table.game, ending)]

    def _tell_dealings(self, row: TimelineRow, entry: Entry) -> None:
        match entry.payload:
            case AboutOffer(offer):
                self._offer(row, Offer(offer))
            case HandedOver(undo):
                row.text = _("Took the seat back") if undo else _("Was handed the seat")
            case Joined(threats=True):
                row.details = [_("Is shown which of their pieces can be taken")]
            case Threats(shown):
                row.text = _("Asked to be shown threats") if shown else _("Put the threats away")
            case OnHoliday(None):
                row.text = _("Came back from holiday")
            case OnHoliday(str(until)):
                day = date_format(datetime.fromisoformat(until), "j M Y, H:i")
                row.text = _("Went on holiday until %(day)s") % {"day": day}

    def _tell_talk(self, row: TimelineRow, entry: Entry) -> None:
        match payload := entry.payload:
            case Chat(text, phrase):
                row.quote = wording(text, phrase)
                row.is_erased = not row.quote
            case SpectatorsChat(True):
                row.text = _("Turned the spectators’ chat on")
            case SpectatorsChat():
                row.text = _("Turned the spectators’ chat off")
            case Reported(number):
                row.text = _("Reported the chat line in entry %(line)d") % {"line": number}
            case Moderated(reason=reason, subject=subject):
                row.who, row.text = (
                    signature(entry),
                    told(payload, self._people.get(subject or 0)),
                )
                row.details = [_("Reason: %(reason)s") % {"reason": reason}]
                row.flags.append(_("Admin"))

    def _played(self, row: TimelineRow, played: Played) -> None:
        row.details = [words(Event.load(event).phrase) for event in played.events]
        moves = _moves(played.moves)
        if played.opening:
            row.text, row.moves = _("Given as the opening"), moves
        elif not moves:
            row.text = _("The sealed moves were fixed")
        elif played.cause:  # A turn that shows fixed moves lists its own last.
            row.text, row.shown = str(Ending(played.cause).label), moves[:-1]
        elif row.seat:
            row.text, row.moves, row.shown = _("Played"), [Move(moves[-1].text)], moves[:-1]
        else:
            row.text, row.moves = _("The sealed moves were revealed"), moves
        if row.number not in self._in_force:
            row.is_undone = True
            row.flags.append(_("Taken back"))

    def _offer(self, row: TimelineRow, offer: Offer) -> None:
        kind = Kind(row.kind)
        if kind == Kind.OFFERED:
            self._offerers[offer] = row.seat
        elif kind == Kind.DECLINED and offer != Offer.HANDOVER:
            # The first release logged a withdrawal as its own maker's refusal.
            kind = Kind.WITHDRAWN if self._offerers.get(offer) == row.seat else kind
        row.text = _(_OFFERS[kind, offer])

    def _mark_chat(self, row: TimelineRow) -> None:
        row.text = _("To the players") if row.seat else _("To the spectators")
        row.is_reported, row.is_hidden = row.number in self._reported, row.number in self._hidden


def _moves(written: Iterable[str]) -> list[Move]:
    parts = (move.rpartition(":") for move in written)
    return [Move(text, int(seat) if seat.isdigit() else None) for seat, _colon, text in parts]

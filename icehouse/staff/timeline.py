"""A table's log as lines to read. It is given only what `visibility` lets the admin see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games import Event, Phrase
from icehouse.lib.i18n import words
from icehouse.staff.labels import duration, ending_label
from icehouse.tables.models import Ending, Entry, Kind, Offer, Table
from icehouse.tables.presenters.labels import bot_name, person_name, result_headline
from icehouse.tables.selectors import standing_turns
from icehouse.tables.visibility import hidden_lines

# Each of these follows the name of whoever did it.
_PLAIN = {
    Kind.CREATED: gettext_noop("Created the table"),
    Kind.JOINED: gettext_noop("Took a seat"),
    Kind.STOOD_UP: gettext_noop("Stood up"),
    Kind.REMOVED: gettext_noop("Removed by the host"),
    Kind.INVITE_REPLACED: gettext_noop("The host replaced the invite"),
    Kind.STARTED: gettext_noop("The game started"),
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
    (Kind.DECLINED, Offer.DRAW): gettext_noop("Declined or withdrew the draw"),
    (Kind.DECLINED, Offer.TAKEBACK): gettext_noop("Declined or withdrew the takeback"),
    (Kind.DECLINED, Offer.REMATCH): gettext_noop("Declined or withdrew the rematch"),
    (Kind.DECLINED, Offer.HANDOVER): gettext_noop("Declined the request for a seat"),
}
_ACTS = {
    "abort": gettext_noop("Aborted the table"),
    "hide": gettext_noop("Hid the chat line in entry %(line)d"),
    "dismiss": gettext_noop("Dismissed the reports"),
    "rename": gettext_noop("Renamed a player, who is now %(name)s"),
    "block": gettext_noop("Blocked %(name)s"),
    "unblock": gettext_noop("Unblocked %(name)s"),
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
    took: str = ""
    quote: str = ""
    details: list[str] = field(default_factory=list)
    secret: str = ""
    flags: list[str] = field(default_factory=list)
    is_undone: bool = False
    can_be_hidden: bool = False


def reseat(names: dict[int, str], entry: Entry) -> dict[int, str]:
    """Who sits where after an entry, given who did before it."""
    match entry.kind:
        case Kind.JOINED | Kind.HANDED_OVER if entry.seat:
            level = entry.data.get("bot")
            return names | {entry.seat: bot_name(level) if level else person_name(entry.person)}
        case Kind.STOOD_UP | Kind.REMOVED:
            return {seat: name for seat, name in names.items() if seat != entry.seat}
        case Kind.STARTED if "renumbered" in entry.data:
            return {new: names[old] for old, new in entry.data["renumbered"]}
    return names


def timeline(table: Table, log: Sequence[Entry]) -> list[Line]:
    narrator = _Narrator(table, log)
    return [narrator.tell(entry) for entry in log]


class _Narrator:
    """Tells the entries of one log, in order."""

    def __init__(self, table: Table, log: Sequence[Entry]) -> None:
        self._table = table
        self._names: dict[int, str] = {}
        self._people = {entry.person_id: entry.person for entry in log}
        self._standing = {entry.number for entry in standing_turns(log)}
        self._hidden = hidden_lines(log)
        self._reported = {entry.data["line"] for entry in log if entry.kind == Kind.REPORTED}
        self._tellers = {
            Kind.PLAYED: self._played,
            Kind.SEALED: self._sealed,
            Kind.REFUSED: self._refused,
            Kind.TAKEN_BACK: self._taken_back,
            Kind.ENDED: self._ended,
            Kind.HANDED_OVER: self._handed_over,
            Kind.CHAT: self._chat,
            Kind.REPORTED: self._report,
            Kind.MODERATED: self._moderated,
        }

    def tell(self, entry: Entry) -> Line:
        seated = reseat(self._names, entry)
        who = (self._names | seated).get(entry.seat or 0, "")
        self._names = seated
        if entry.person:
            who = str(entry.person) if entry.kind == Kind.MODERATED else person_name(entry.person)
        line = Line(entry.number, entry.at, entry.kind, entry.seat, who)
        if "took" in entry.data:
            line.took = duration(entry.data["took"])
        kind = Kind(entry.kind)
        if kind in _PLAIN:
            line.text = _(_PLAIN[kind])
        elif "offer" in entry.data:
            line.text = _(_OFFERS[kind, entry.data["offer"]])
        else:
            self._tellers[kind](line, entry.data)
        return line

    def _played(self, line: Line, data: dict[str, Any]) -> None:
        line.details = [words(Event.load(event).phrase) for event in data["events"]]
        if "cause" in data:
            line.text = str(Ending(data["cause"]).label)
        elif line.seat:
            line.text, line.moves = _("Played"), [Move(move.text) for move in _moves(data["moves"])]
        else:
            given = "opening" in data
            line.text = _("Given as the opening") if given else _("The sealed moves were revealed")
            line.moves = _moves(data["moves"])
        if line.number not in self._standing:
            line.is_undone = True
            line.flags.append(_("Taken back"))

    def _sealed(self, line: Line, data: dict[str, Any]) -> None:
        line.text = _("Sealed a move")
        if "secret" in data:
            line.secret = _("Secret until it is revealed or the game is over")
        else:
            line.moves = [Move(data["move"])]

    def _refused(self, line: Line, data: dict[str, Any]) -> None:
        line.text = _("Sent a move that was refused")
        if "secret" in data:
            line.secret = _("Secret until this turn is over")
        else:
            line.moves, line.details = [Move(data["move"])], [words(Phrase.load(data["reason"]))]

    def _taken_back(self, line: Line, data: dict[str, Any]) -> None:
        count = len(data["undone"])
        text = ngettext("%(count)d move was taken back", "%(count)d moves were taken back", count)
        line.text = text % {"count": count}
        line.moves = [move for turn in data["undone"] for move in _moves(turn)]

    def _ended(self, line: Line, data: dict[str, Any]) -> None:
        line.text = result_headline(self._table)
        line.details = [ending_label(self._table.game, data["ending"])]

    def _handed_over(self, line: Line, data: dict[str, Any]) -> None:
        line.text = _("Took the seat back") if data["undo"] else _("Was handed the seat")

    def _chat(self, line: Line, data: dict[str, Any]) -> None:
        line.text = _("To the players") if line.seat else _("To the spectators")
        if "secret" in data:
            line.secret = _("Secret from players until the game is over")
        else:
            line.quote = data["text"]
        if line.number in self._reported:
            line.flags.append(_("Reported"))
        if line.number in self._hidden:
            line.flags.append(_("Hidden by an admin"))
        else:
            line.can_be_hidden = True

    def _report(self, line: Line, data: dict[str, Any]) -> None:
        line.text = _("Reported the chat line in entry %(line)d") % data

    def _moderated(self, line: Line, data: dict[str, Any]) -> None:
        subject = person_name(self._people.get(data.get("subject")))
        line.text = _(_ACTS[data["action"]]) % {"line": data.get("line"), "name": subject}
        line.details = [_("Reason: %(reason)s") % data]
        line.flags.append(_("Admin"))


def _moves(written: Iterable[str]) -> list[Move]:
    parts = (move.rpartition(":") for move in written)
    return [Move(text, int(seat) if seat.isdigit() else None) for seat, _colon, text in parts]

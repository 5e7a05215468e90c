"""Who may see what. Pages, sockets, the API and the admin all ask here."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from django.db.models import Q

from icehouse.people.chat import is_shown, mode_in_force, shown_lines
from icehouse.people.models import ChatMode
from icehouse.tables.models import Entry, Kind, Offer, Table
from icehouse.tables.payloads import (
    Chat,
    Moderated,
    Played,
    Refused,
    Sealed,
    Secret,
)

_ADMINS_ONLY = {
    Kind.SEALED,
    Kind.UNSEALED,
    Kind.REFUSED,
    Kind.REPORTED,
    Kind.CAME,
    Kind.WENT,
    Kind.REMINDED,
    Kind.MODERATED,
}


class Viewer(NamedTuple):
    """Someone's part at one table. Equal viewers are shown the very same thing."""

    seat: int | None = None
    is_host: bool = False
    is_admin: bool = False
    #: A seat that this person handed over, and may take back.
    former_seat: int | None = None
    #: Whether this person has asked for a seat, and awaits the players' answer.
    is_asking: bool = False
    #: Whether this person plays every seat, on one device.
    holds_all: bool = False
    #: Whether a seat is kept for this person, who has yet to answer.
    is_challenged: bool = False

    @property
    def has_part(self) -> bool:
        """Whether this is more than a spectator."""
        return bool(self.seat) or self.is_host or self.is_challenged

    @property
    def has_sat(self) -> bool:
        return bool(self.seat or self.former_seat)

    @staticmethod
    def of(table: Table, person_id: int | None, *, is_admin: bool = False) -> "Viewer":
        """`is_admin` is for the admin's own pages: elsewhere an admin is like anyone else."""
        if person_id is None:
            return Viewer()
        seat = table.seat_of(person_id)
        former = (n for n, taken in table.seating.items() if taken.former_person_id == person_id)
        return Viewer(
            seat.number if seat else None,
            table.host_id == person_id,
            is_admin,
            next(former, None),
            table.offers.get(Offer.HANDOVER, {}).get("person") == person_id,
            table.one_device and table.host_id == person_id,
            table.reservation_of(person_id) is not None,
        )


def acting_seat(table: Table, viewer: Viewer) -> int | None:
    """The seat that a viewer plays now. On one device, that is whoever is asked next."""
    return table.waiting[0] if viewer.holds_all and table.waiting else viewer.seat


def sealed_move(table: Table, viewer: Viewer) -> str | None:
    """The one sealed move that a viewer may see: their own, unless others share the screen."""
    if viewer.holds_all or viewer.seat in table.inherited:
        return None
    return next((str(move) for seat, move in table.sealed if seat == viewer.seat), None)


def visible_log(table: Table, log: Sequence[Entry], viewer: Viewer) -> list[Entry]:
    """The entries that a viewer may read.

    An admin, who may be playing, gets every kind of entry, but one that is still secret comes
    as a copy whose payload is `Secret`.
    """
    if viewer.is_admin:
        secrets = set() if table.has_ended else _secrets(table, log, viewer)
        return [_censored(entry) if entry.number in secrets else entry for entry in log]
    hidden = hidden_lines(log)
    return [
        entry
        for entry in log
        if entry.kind not in _ADMINS_ONLY
        and (
            entry.kind != Kind.CHAT or (entry.number not in hidden and hears(table, entry, viewer))
        )
    ]


def chat_mode(table: Table, seat: int | None) -> ChatMode:
    """What may be said from a seat or, without one, in the spectators' chat."""
    return mode_in_force(table.chat if seat or table.spectators_chat else ChatMode.OFF)


def hears(table: Table, line: Entry, viewer: Viewer) -> bool:
    said = line.read(Chat)
    is_fit = is_shown(chat_mode(table, line.seat), said.text, said.phrase)
    return is_fit and _is_for(table, line, viewer)


def _is_for(table: Table, line: Entry, viewer: Viewer) -> bool:
    """Players' chat is for those who sat there then. Spectators' reaches players after the game."""
    if line.seat:
        return viewer.seat is not None and line.number > table.seating[viewer.seat].since
    return table.has_ended or (viewer.seat is None and viewer.former_seat is None)


def within_hearing(table: Table, viewer: Viewer) -> Q:
    """`hears`, for a query of chat lines. What it finds still goes through `visible_log`."""
    since = table.seating[viewer.seat].since if viewer.seat else table.log_length
    players = Q(seat__isnull=False, number__gt=since)
    overhears = table.spectators_chat and _is_for(table, Entry(seat=None), viewer)
    heard = players | Q(seat=None) if overhears else players
    mode = mode_in_force(table.chat)
    return heard & shown_lines(mode, typed=~Q(data__text=""), phrases=Q(data__has_key="phrase"))


def hidden_lines(log: Sequence[Entry]) -> set[int]:
    """The numbers of the chat lines that an admin has hidden."""
    acts = (entry.read(Moderated) for entry in log if entry.kind == Kind.MODERATED)
    latest = {act.line: act.action for act in acts if act.line}
    return {line for line, action in latest.items() if action == "hide"}


def _secrets(table: Table, log: Sequence[Entry], viewer: Viewer) -> set[int]:
    secrets: set[int] = set()
    last_sealed: dict[str, int] = {}
    first_unshown = _first_unshown_turn(table, log)
    for entry in log:
        match entry.payload:
            case Sealed(move):
                secrets.add(entry.number)
                last_sealed[f"{entry.seat}:{move}"] = entry.number
            case Played(moves=moves):
                secrets -= {last_sealed.pop(move, None) for move in moves}
            case Refused(meant_for=meant_for) if (meant_for or entry.turn) >= first_unshown:
                secrets.add(entry.number)
            case Chat() if not entry.seat and not _is_for(table, entry, viewer):
                secrets.add(entry.number)
    return secrets


def _first_unshown_turn(table: Table, log: Sequence[Entry]) -> int:
    """A refused move from this turn on may give away one that is still secret."""
    if not table.position.fixed_seats:
        return table.turn
    fixings = (e.turn for e in log if isinstance(e.payload, Played) and not e.payload.moves)
    return max(fixings, default=0)


def _censored(entry: Entry) -> Entry:
    censored = copy(entry)
    censored.payload = Secret(entry.payload.took if isinstance(entry.payload, Sealed) else None)
    censored.data, censored.client_id = {"secret": True} | censored.payload.dump(), ""
    return censored

"""Who may see what. Pages, sockets, the API and the admin all ask here."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from icehouse.tables.models import Entry, Kind, Offer, Table

_ADMINS_ONLY = {
    Kind.SEALED,
    Kind.UNSEALED,
    Kind.REFUSED,
    Kind.REPORTED,
    Kind.CAME,
    Kind.WENT,
    Kind.MODERATED,
}


class Viewer(NamedTuple):
    """Someone's standing at one table. Equal viewers are shown the very same thing."""

    seat: int | None = None
    is_host: bool = False
    is_admin: bool = False
    #: A seat that this person handed over, and may take back.
    former_seat: int | None = None
    #: Whether this person has asked for a seat, and awaits the players' answer.
    is_asking: bool = False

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
        )


def sealed_move(table: Table, viewer: Viewer) -> str | None:
    """The one sealed move that a viewer may see: their own."""
    return next((str(move) for seat, move in table.sealed if seat == viewer.seat), None)


def visible_log(table: Table, log: Sequence[Entry], viewer: Viewer) -> list[Entry]:
    """The entries that a viewer may read.

    An admin, who may be playing, gets every kind of entry, but one that is still secret comes
    as a copy whose `data` has `secret` in place of what was moved or said.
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


def hears(table: Table, line: Entry, viewer: Viewer) -> bool:
    """Players' chat is theirs alone. Spectators' chat reaches players after the game."""
    if line.seat:
        return viewer.seat is not None
    return table.has_ended or (viewer.seat is None and viewer.former_seat is None)


def hidden_lines(log: Sequence[Entry]) -> set[int]:
    """The numbers of the chat lines that an admin has hidden."""
    return {e.data["line"] for e in log if e.kind == Kind.MODERATED and "line" in e.data}


def _secrets(table: Table, log: Sequence[Entry], viewer: Viewer) -> set[int]:
    secrets: set[int] = set()
    last_sealed: dict[tuple[int, str], int] = {}
    for entry in log:
        if entry.kind == Kind.SEALED:
            secrets.add(entry.number)
            last_sealed[entry.turn, f"{entry.seat}:{entry.data['move']}"] = entry.number
        elif entry.kind == Kind.PLAYED:
            secrets -= {last_sealed.get((entry.turn, move)) for move in entry.data["moves"]}
        elif entry.kind == Kind.REFUSED:
            if entry.data.get("meant_for", entry.turn) >= table.turn:
                secrets.add(entry.number)
        elif entry.kind == Kind.CHAT and not entry.seat and not hears(table, entry, viewer):
            secrets.add(entry.number)
    return secrets


def _censored(entry: Entry) -> Entry:
    censored = copy(entry)
    censored.data = {"secret": True} | {k: v for k, v in entry.data.items() if k == "took"}
    censored.client_id = ""
    return censored

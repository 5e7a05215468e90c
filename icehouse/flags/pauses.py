"""How long each seat kept a table waiting, and in which position, as its log tells."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from games import Position
from games.endings import read_leavers
from icehouse.tables.models import Entry, Kind
from icehouse.tables.payloads import Played, Sealed, TakenBack, Unsealed

#: The entries that `pauses` takes.
KINDS = (Kind.PLAYED, Kind.SEALED, Kind.UNSEALED, Kind.TAKEN_BACK)


class Pause(NamedTuple):
    """The time before a seat moved or left. One that left while it owed no move took none."""

    seat: int
    seconds: float
    position: Position
    #: The number of the entry that ended it.
    number: int
    #: The `Ending` by which the seat left, if it did.
    cause: str = ""


def pauses(start: Position, log: Sequence[Entry]) -> Iterator[Pause]:
    """In the order in which they ended. Those of the first turn count as none."""
    positions, turn = [start], None
    owing: dict[int, datetime] = {}
    for previous, entry in zip([*log[:1], *log], log, strict=False):
        position = positions[-1]
        if entry.turn != turn:
            turn, owing = entry.turn, dict.fromkeys(position.awaited, previous.at)
        seats: tuple[int, ...] = ()
        cause = ""
        match entry.payload:
            case Sealed() if entry.seat:
                seats = (entry.seat,)
            case Unsealed() if entry.seat:
                owing[entry.seat] = entry.at
            case TakenBack(ply):
                del positions[ply + 1 :]
            case Played() as played:
                positions.append(Position.load(start.game, played.position))
                if cause := played.cause:
                    seats = read_leavers(played.moves[-1])
                elif entry.seat:
                    seats = (entry.seat,)
        for seat in seats:
            seconds = (entry.at - owing.pop(seat, entry.at)).total_seconds()
            yield Pause(seat, seconds, position, entry.number, cause)

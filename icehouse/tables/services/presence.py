"""Who is at a table, and whether the site itself is up, as the web processes report it."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from icehouse.tables.models import Kind, Presence, Pulse, Server
from icehouse.tables.selectors import OUTAGE
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table

SERVER_LOST_AFTER = timedelta(seconds=10)
COMINGS_AND_GOINGS_LOGGED = 200


class Beat(NamedTuple):
    """The site's downtime so far, and whether this process must report its presence afresh."""

    downtime: timedelta
    was_swept: bool


@transaction.atomic
def beat(server: str) -> Beat:
    """Say that a web process is serving."""
    pulse, _ = Pulse.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now(), "downtime": timedelta()}
    )
    now = timezone.now()
    if (silence := now - pulse.at) > OUTAGE:
        pulse.downtime += silence
    pulse.at = now
    pulse.save()
    if not (known := Server.objects.filter(pk=server).update(beat_at=now)):
        Server.objects.create(pk=server, beat_at=now)
    return Beat(pulse.downtime, was_swept=not known)


def sweep() -> list[tuple[str, str]]:
    """Forget the processes that stopped beating. Returns each `(server, table)` they left."""
    Server.objects.filter(beat_at__lt=timezone.now() - SERVER_LOST_AFTER).delete()
    orphans = Presence.objects.exclude(server__in=Server.objects.values("pk"))
    return list(orphans.values_list("server", "table_id"))


def report(server: str, table_id: str, players: Iterable[int] = (), watchers: int = 0) -> None:
    """Record which players, by their ids, and how many others have a table open on a server."""
    with change_table(table_id) as change:
        table = change.table
        table.presence.filter(server=server).delete()
        if (players := sorted(players)) or watchers:
            table.presence.create(server=server, players=players, watchers=watchers)
        everywhere = list(table.presence.all())
        if (total := sum(presence.watchers for presence in everywhere)) != table.watchers:
            table.watchers = total
            change.show()
        _mark_seats(change, {player for presence in everywhere for player in presence.players})


def _mark_seats(change: TableChange, present: set[int]) -> None:
    table = change.table
    for seat in table.seating.values():
        if seat.is_here == (seat.person_id in present):
            continue
        seat.is_here, seat.seen_at = not seat.is_here, change.now
        seat.save(update_fields=["is_here", "seen_at"])
        change.show()
        logged = table.log.filter(kind__in=[Kind.CAME, Kind.WENT])
        if not table.has_ended and logged.count() < COMINGS_AND_GOINGS_LOGGED:
            change.log(Kind.CAME if seat.is_here else Kind.WENT, seat.number)

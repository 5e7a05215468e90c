"""Who is at a table, a club or the lobby, and whether the site is up, as web processes report."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from icehouse.jobs import queue
from icehouse.lib.refusals import Missing
from icehouse.lib.topics import LOBBY, announce, table_topic
from icehouse.tables import hooks, policy
from icehouse.tables.attendance import NOTED_EVERY
from icehouse.tables.models import Kind, Presence, Pulse, Server, Table
from icehouse.tables.payloads import (
    Came,
    Went,
)
from icehouse.tables.selectors import OUTAGE, read_log
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table
from icehouse.tables.visibility import Viewer

SERVER_LOST_AFTER = timedelta(seconds=10)
COMINGS_AND_GOINGS_LOGGED = 200


class Attendance(NamedTuple):
    """Who has a place open, by their ids. Only a table has the last two."""

    people: frozenset[int] = frozenset()
    watchers: int = 0
    looking: frozenset[int] = frozenset()


class Beat(NamedTuple):
    """The pulse as it was stored, and whether this process must report its presence afresh."""

    pulse: Pulse
    was_swept: bool


@transaction.atomic
def beat(server: str) -> Beat:
    """Say that a web process is serving."""
    pulse, _ = Pulse.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now(), "downtime": timedelta()}
    )
    now = timezone.now()
    if abs(silence := now - pulse.at) > OUTAGE:
        pulse.downtime += silence
    if silence < -OUTAGE:  # The system's clock was set back, and whatever is due must follow it.
        transaction.on_commit(partial(_bring_forward, silence))
    pulse.at = now
    pulse.save()
    if not (known := Server.objects.filter(pk=server).update(beat_at=now)):
        Server.objects.create(pk=server, beat_at=now)
    return Beat(pulse, was_swept=not known)


def _bring_forward(jump: timedelta) -> None:
    waking = Table.objects.exclude(wake_at=None)
    waking.update(wake_at=F("wake_at") + jump, revision=F("revision") + 1)
    queue.shift(jump)


def sweep() -> list[tuple[str, str]]:
    """Forget the processes that stopped beating. Returns each `(server, place)` they left."""
    now = timezone.now()
    Server.objects.exclude(
        beat_at__range=(now - SERVER_LOST_AFTER, now + SERVER_LOST_AFTER)
    ).delete()
    return list(_orphans().values_list("server", "place"))


def forget(server: str, place: str) -> None:
    """Clear what a swept process left at a place, unless it has come back since."""
    _revise(place, _orphans().filter(server=server, place=place).delete, {})


def _orphans() -> QuerySet[Presence]:
    return Presence.objects.exclude(server__in=Server.objects.values("pk"))


def report(
    server: str, place: str, attendance: Attendance, seen_up_to: Mapping[int, int] | None = None
) -> None:
    """Record who has a place open on a server, and show the change.

    At a table, `seen_up_to` is how long the log was when each person last stopped looking.
    """
    _revise(place, partial(_store, server, place, attendance), seen_up_to or {})


def _revise(place: str, write: Callable[[], object], seen_up_to: Mapping[int, int]) -> None:
    if (table_id := place.removeprefix(table_topic(""))) != place:
        with suppress(Missing), change_table(table_id) as change:
            write()
            _mark_table(change, list(Presence.objects.filter(place=place)), seen_up_to)
            return
    with transaction.atomic():
        write()
        announce(place)


def _store(server: str, place: str, attendance: Attendance) -> None:
    Presence.objects.filter(place=place, server=server).delete()
    people, watchers, looking = attendance
    if people or watchers:
        Presence.objects.create(
            server=server,
            place=place,
            people=sorted(people),
            watchers=watchers,
            looking=sorted(looking),
        )


def _mark_table(
    change: TableChange, everywhere: list[Presence], seen_up_to: Mapping[int, int]
) -> None:
    if (total := sum(presence.watchers for presence in everywhere)) != change.table.watchers:
        change.table.watchers = total
        change.show()
    _mark_seats(change, {person for presence in everywhere for person in presence.people})
    in_view = {person for presence in everywhere for person in presence.looking}
    _mark_looking(change, in_view, seen_up_to)


def show_up(table: Table, person_id: int | None) -> None:
    """A player has read the table. With scripts off, or by the API, nothing else shows that."""
    if not (seat := table.seat_of(person_id)):
        return
    is_lapsing = not seat.is_here and seat.seen_at < timezone.now() - NOTED_EVERY
    if seat.number in policy.yet_to_show_up(table) or (is_lapsing and table.is_on_offer):
        with change_table(table.id) as change:
            if seat := change.table.seat_of(person_id):
                seat.has_shown_up, seat.seen_at = True, change.now
                seat.save(update_fields=["has_shown_up", "seen_at"])
                _show_attendance(change)


def _show_attendance(change: TableChange) -> None:
    change.show()
    if change.table.is_on_offer:
        announce(LOBBY)


def opened(table: Table, person_id: int | None) -> None:
    """Someone has fetched the table's page, which with scripts off is all that shows a look."""
    if person_id and Viewer.of(table, person_id).has_part:
        hooks.consequences.looked_at(table, person_id)


def _mark_looking(change: TableChange, now: set[int], seen_up_to: Mapping[int, int]) -> None:
    table = change.table
    before, table.looking = set(table.looking), sorted(now)
    for person_id in now - before:
        hooks.consequences.looked_at(table, person_id)
    for person_id in before - now:
        if person_id in seen_up_to:
            unseen = read_log(table, after=seen_up_to[person_id])
        else:  # Their server died, at some time before it was swept.
            unseen = list(table.log.filter(at__gt=change.now - 2 * SERVER_LOST_AFTER))
        hooks.consequences.looked_away(table, person_id, unseen)


def _mark_seats(change: TableChange, present: set[int]) -> None:
    table = change.table
    for seat in table.seating.values():
        player = table.host_id if table.one_device and not seat.bot else seat.person_id
        if seat.is_here == (player in present):
            continue
        seat.is_here, seat.seen_at = not seat.is_here, change.now
        seat.has_shown_up = True
        seat.save(update_fields=["is_here", "seen_at", "has_shown_up"])
        _show_attendance(change)
        logged = table.log.filter(kind__in=[Kind.CAME, Kind.WENT])
        if not table.has_ended and logged.count() < COMINGS_AND_GOINGS_LOGGED:
            change.log(Came() if seat.is_here else Went(), seat.number)

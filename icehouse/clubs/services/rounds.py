"""How an event runs itself. Each step is taken with the event locked, so it is taken once."""

import time
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from random import Random
from typing import Any

from channels.db import database_sync_to_async
from django.db import transaction
from django.utils import timezone

from icehouse.clubs import pairing
from icehouse.clubs.models import ClubGame, Entrant, Event, Pairing, Part, Stage
from icehouse.clubs.scoring import Verdict
from icehouse.clubs.selectors import Field
from icehouse.jobs.kinds import JobKind
from icehouse.lib.topics import announce, person_topic
from icehouse.tables.models import Ending, Entry, Kind, Status, Table
from icehouse.tables.services.opening import Plan, assign_table

COUNTDOWN = timedelta(seconds=10)
FORFEITS_TO_PAUSE = 2
#: A request pairs for this long at most, and leaves further rounds to the worker.
_REQUEST_SECONDS = 3


def table_changing(table: Table, entries: Sequence[Entry], **_: Any) -> None:
    """An ending is noted here, and acted on by a job: a table's lock never waits for an event's."""
    if not any(entry.kind in (Kind.STARTED, Kind.ENDED, Kind.REMATCH) for entry in entries):
        return
    if not (played := ClubGame.objects.filter(table=table).select_related("club").first()):
        return
    announce(played.club.topic)
    if table.rematch_id:
        ClubGame.objects.get_or_create(table_id=table.rematch_id, club=played.club)
    if table.has_ended and (paired := Pairing.objects.filter(table=table).first()):
        paired.verdict, paired.pips = _verdict(table), list(table.position.scores or ())
        if table.ending == Ending.FORFEIT:
            paired.forfeits = [seat for seat in (1, 2) if seat not in table.winners]
        paired.save(update_fields=["verdict", "pips", "forfeits"])
        ADVANCE.store(event_id=paired.event_id)
        announce(Event(id=paired.event_id).topic)


def advance_now(event_id: str) -> None:
    deadline = time.monotonic() + _REQUEST_SECONDS
    while advance(event_id) and time.monotonic() < deadline:
        pass


@transaction.atomic
def advance(event_id: str) -> bool:
    """Take whatever step is due. Returns whether a round was paired."""
    event = Event.objects.select_for_update(no_key=True).get(pk=event_id)
    if event.status != Stage.PLAYING:
        return False
    has_rounds_left = event.round < event.rounds and not event.club.is_closed
    all_at_once = event.is_all_at_once and has_rounds_left
    if not all_at_once and event.pairings.filter(verdict="").exists():
        return False
    field, now = Field(event), timezone.now()
    _pause_the_absent(field)
    is_paired = False
    if not has_rounds_left:
        event.status, event.next_round_at = Stage.OVER, None
    elif event.is_paused:
        pass
    elif event.round and not event.is_slow and not event.next_round_at:
        event.next_round_at = now + COUNTDOWN
        ADVANCE.store(event_id=event.id, due_at=event.next_round_at)
    elif event.next_round_at and event.next_round_at > now:
        ADVANCE.store(event_id=event.id, due_at=event.next_round_at)  # This one came early.
        return False
    else:
        is_paired = _pair(event, field)
        ADVANCE.store(event_id=event.id)  # There may be nothing in it to wait for.
    event.save()
    announce(event.topic, event.club.topic)
    return is_paired


def _pause_the_absent(field: Field) -> None:
    missed: Counter[int] = Counter()
    for each in field.pairings:
        for seat, entrant_id in enumerate((each.first_id, each.second_id), 1):
            if entrant_id and seat in each.forfeits:
                missed[entrant_id] += each.round > field.entrants[entrant_id].pardoned_until
    for entrant in field.entrants.values():
        if entrant.part == Part.PLAYING and missed[entrant.pk] >= FORFEITS_TO_PAUSE:
            entrant.part = Part.PAUSED
            entrant.save(update_fields=["part"])
            announce(person_topic(entrant.person_id or 0))


def _pair(event: Event, field: Field) -> bool:
    drawn = list(field.entrants)
    Random(event.id).shuffle(drawn)
    pairs: list[pairing.Pair] | None
    if event.is_swiss:
        playing = [each for each in field.standings if _plays(field.entrants[each.entrant])]
        playing.sort(key=lambda each: (each.rank, drawn.index(each.entrant)))
        pairs = pairing.swiss(playing, field.bouts)
    else:
        pairs = pairing.round_robin(drawn, event.round + 1)
    event.next_round_at = None
    if pairs is None:
        event.rounds = event.round
        return False
    event.round += 1
    for first, second in pairs:
        _seat(event, field.entrants[first], field.entrants[second] if second else None)
    return True


def _seat(event: Event, first: Entrant, second: Entrant | None) -> None:
    paired = Pairing(event=event, round=event.round, first=first, second=second)
    if second is None:
        paired.verdict = "first" if event.is_swiss else "none"
    elif _plays(first) and _plays(second):
        people = [each.person for each in (first, second) if each.person]
        is_rated = event.rated and len(people) == 2
        plan = Plan(event.start, clock=event.control, listed=event.listed, rated=is_rated)
        host_id = people[0].pk if people else event.creator_id
        players = [each.person or each.bot for each in (first, second)]
        paired.table = assign_table(host_id, plan, players, event.first_move_seconds)
        ClubGame.objects.create(table=paired.table, club_id=event.club_id)
    else:
        paired.verdict = "first" if _plays(first) else "second" if _plays(second) else "none"
    paired.save()


def _plays(entrant: Entrant) -> bool:
    person = entrant.person
    return entrant.part == Part.PLAYING and (
        not person or (person.is_active and not person.is_blocked)
    )


def _verdict(table: Table) -> Verdict:
    if table.status == Status.ABORTED:
        return "none"
    return "first" if table.winners == [1] else "second" if table.winners == [2] else "draw"


ADVANCE = JobKind("event", database_sync_to_async(advance, thread_sensitive=False), at_once=2)

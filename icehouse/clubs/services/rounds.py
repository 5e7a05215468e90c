"""How an event runs itself. Each step is taken with the event locked, so it is taken once."""

import time
from collections import Counter
from datetime import timedelta
from random import Random

from channels.db import database_sync_to_async
from django.db import transaction
from django.utils import timezone

from icehouse.announcements import pausing
from icehouse.announcements.models import Announcement
from icehouse.announcements.selectors import current_pause
from icehouse.clubs import pairing, swiss
from icehouse.clubs.models import Club, ClubGame, EarlyEnd, Entrant, Event, Pairing, Part, Stage
from icehouse.clubs.scoring import Verdict
from icehouse.clubs.selectors import Field, countdown_left, is_paired
from icehouse.clubs.services.chat import extend_to
from icehouse.clubs.services.merging import merge_entries
from icehouse.clubs.services.namesakes import mark_tables
from icehouse.jobs.kinds import JobKind
from icehouse.lib import rows
from icehouse.lib.topics import announce, person_topic
from icehouse.people.guests import new_placeholder
from icehouse.people.sanctions import is_barred
from icehouse.tables.models import Ending, Status, Table
from icehouse.tables.selectors import uptime
from icehouse.tables.services.opening import Plan, assign_table

COUNTDOWN = timedelta(seconds=10)
FORFEITS_TO_PAUSE = 2
#: A request pairs for this long at most, and leaves further rounds to the worker.
_REQUEST_SECONDS = 3
#: A worker that outlives the web processes looks at a stopped countdown no oftener than this.
_LEAST_WAIT_SECONDS = 0.25
#: How often a round that waits for maintenance looks whether that is over.
_LOOK_AGAIN = timedelta(seconds=5)


def follow_table(table: Table, *, has_started: bool) -> None:
    """An ending is noted here, and acted on by a job: a table's lock never waits for an event's."""
    if not (found := rows.fetch(ClubGame, "table_id", table.id)):
        return
    (played,) = found
    announce(played.club.topic)
    if not table.is_assigned and _seats_someone_removed(table, played.club):
        if has_started:
            played.delete()  # The challenge dates from before their removal.
    elif table.rematch_id:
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
    _follow_merges(event)
    field = Field(event)
    _pause_the_absent(field)
    was_round = event.round
    if not has_rounds_left:
        _end(event, field, EarlyEnd.CLUB_CLOSED if event.round < event.rounds else event.early_end)
    elif event.is_paused:
        pass
    elif not event.is_slow and (pause := current_pause()):
        if not _hold(event, pause):
            return False
    elif event.round and not event.is_slow and event.countdown_end is None:
        event.countdown_end = uptime().now + COUNTDOWN // timedelta(milliseconds=1)
        ADVANCE.store(event_id=event.id, due_at=timezone.now() + COUNTDOWN)
    elif left := countdown_left(event):  # This job came early, or there has been an outage.
        wait = timedelta(seconds=max(left, _LEAST_WAIT_SECONDS))
        ADVANCE.store(event_id=event.id, due_at=timezone.now() + wait)
        return False
    else:
        _pair(event, field)
        ADVANCE.store(event_id=event.id)  # There may be nothing in it to wait for.
    event.save()
    announce(event.topic, event.club.topic)
    return event.round > was_round


def _hold(event: Event, pause: Announcement) -> bool:
    """Wait for the site's pause or, after a long one, for an organiser. Returns if that shows."""
    was_counting, event.countdown_end = event.countdown_end is not None, None
    event.is_paused = pausing.is_long(pause)
    if not event.is_paused:
        ADVANCE.store(event_id=event.id, due_at=timezone.now() + _LOOK_AGAIN)
    return was_counting or event.is_paused


def _seats_someone_removed(table: Table, club: Club) -> bool:
    seated = [seat.person_id for seat in table.seating.values()]
    return club.members.exclude(removed_under=None).filter(person__in=seated).exists()


def _end(event: Event, field: Field, early_end: str) -> None:
    event.status, event.countdown_end, event.early_end = Stage.OVER, None, early_end
    if event.counts_unplayed:
        _void_free_points_of_the_absent(field)


def _void_free_points_of_the_absent(field: Field) -> None:
    """Void the byes and walkovers of whoever missed all their games, lest they win by them."""
    games = [each.scored for each in field.pairings if each.table_id]
    came = {e for game in games for e in (game.first, game.second) if e not in game.absent}
    came |= {pk for pk, entrant in field.entrants.items() if entrant.pardoned_until}
    never_came = {entrant for game in games for entrant in game.absent} - came
    for each in field.pairings:
        winner = {"first": each.first_id, "second": each.second_id}.get(each.verdict)
        if not each.table_id and winner in never_came:
            each.verdict = "none"
            each.save(update_fields=["verdict"])


def _follow_merges(event: Event) -> None:
    """Merge the entries of guests who have just signed in, so that they miss no round."""
    merged = event.entrants.filter(part=Part.PLAYING, person__heir__isnull=False)
    for entrant in merged.select_related("person__heir"):
        if entrant.person and entrant.person.heir:
            merge_entries(event, entrant.person, entrant.person.heir)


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
            announce(person_topic(entrant.person_id or 0), field.event.topic)


def _pair(event: Event, field: Field) -> None:
    drawn = list(field.entrants)
    Random(event.id).shuffle(drawn)
    if event.is_swiss:
        playing = [each for each in field.standings if is_paired(field.entrants[each.entrant])]
        playing.sort(key=lambda each: (each.rank, drawn.index(each.entrant)))
        if not (pairs := swiss.pair(playing, field.history(), event.rounds - event.round)):
            _end(event, field, EarlyEnd.TOO_FEW if len(playing) < 2 else EarlyEnd.NO_PAIRING)
            return
    else:
        pairs = pairing.round_robin(drawn, event.round + 1)
    event.round, event.countdown_end = event.round + 1, None
    for first, second in pairs:
        if second and (entry := field.entry_of(first)) == field.entry_of(second):
            # A round robin's draw has set two entries of one person against each other.
            _seat(event, field.entrants[second if second == entry.pk else first], None)
        else:
            _seat(event, field.entrants[first], field.entrants[second] if second else None)
    mark_tables(event.id)


def _seat(event: Event, first: Entrant, second: Entrant | None) -> None:
    paired = Pairing(event=event, round=event.round, first=first, second=second)
    if second is None:
        paired.verdict = "first" if event.is_swiss else "none"
    elif is_paired(first) and is_paired(second):
        people = [each.person for each in (first, second) if each.person]
        is_rated = event.rated and len(people) == 2 and not any(map(is_barred, people))
        plan = Plan(event.start, clock=event.control, listed=event.listed, rated=is_rated)
        # A host finds the table among their own games, so a game between bots is nobody's.
        host = people[0] if people else new_placeholder(event.start.game.title)
        players = [each.person or each.bot for each in (first, second)]
        paired.table = assign_table(host.pk, plan, players, event.first_move_seconds)
        ClubGame.objects.create(table=paired.table, club_id=event.club_id)
        extend_to(paired.table, event.club)
    else:
        paired.verdict = "first" if is_paired(first) else "second" if is_paired(second) else "none"
    paired.save()


def _verdict(table: Table) -> Verdict:
    if table.status == Status.ABORTED:
        return "none"
    return "first" if table.winners == [1] else "second" if table.winners == [2] else "draw"


ADVANCE = JobKind("event", database_sync_to_async(advance, thread_sensitive=False), at_once=2)

"""The topics that a table's change touches, beside the table's own, which the hub announces."""

from collections.abc import Sequence

from icehouse.lib.topics import LOBBY, announce, person_topic, profile_topic, seats_topic
from icehouse.notices.causes import people_of
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.payloads import Moderated

#: These open a table again.
_DEPARTURES = (Kind.STOOD_UP, Kind.REMOVED)


def announce_change(table: Table, entries: Sequence[Entry]) -> None:
    kinds = {entry.kind for entry in entries}
    people = people_of(table)
    people.update(entry.person_id for entry in entries if entry.person_id and entry.seat)
    if table.is_challenge and not table.movers:  # Those whose kept seat has just been freed.
        challenged = table.log.filter(kind=Kind.CHALLENGED)
        people.update(challenged.values_list("person_id", flat=True))
    topics = [*map(person_topic, people)]
    if table.listed and kinds & {Kind.CREATED, Kind.STARTED, Kind.ENDED, *_DEPARTURES}:
        topics.append(LOBBY)
    has_new_result = Kind.ENDED in kinds or is_annulment(entries)
    if has_new_result or kinds & {Kind.STARTED, Kind.HANDED_OVER}:
        topics.append(seats_topic(table.id))
    if has_new_result:
        topics += map(profile_topic, people)
    announce(*topics)


def is_annulment(entries: Sequence[Entry]) -> bool:
    """Or the undoing of one."""
    acts = (entry.payload for entry in entries if isinstance(entry.payload, Moderated))
    return any(act.annuls_or_restores for act in acts)

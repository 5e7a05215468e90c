"""All that the rest of the site does about a table's change, by the kind of its log's entries.

It runs in the change's transaction, so what it stores is committed with the change or not at all.
"""

from collections.abc import Sequence

from icehouse.announcements import pausing
from icehouse.cases import services as cases
from icehouse.clubs.models import Member
from icehouse.clubs.services import annulments, namesakes
from icehouse.clubs.services.results import follow_table
from icehouse.consequences.announcements import announce_change, is_annulment
from icehouse.flags import watching
from icehouse.lib.topics import announce, seats_topic
from icehouse.notices import storing as notices
from icehouse.people.models import Person
from icehouse.plans import services as plans
from icehouse.rivals import annulling, blocks, results
from icehouse.tables import payloads as logged
from icehouse.tables.models import Entry, Kind, Offer, Table

#: Nobody is told of these.
_UNTOLD = {Kind.REFUSED, Kind.CAME, Kind.WENT, Kind.REPORTED}
_MOVES = {Kind.PLAYED, Kind.SEALED, Kind.UNSEALED}


def check(table: Table, entries: Sequence[Entry]) -> None:
    """Refuse a change that brings someone to a person who has blocked them, or a paused game."""
    # Seats are agreed beforehand in a challenge, and in an event's or a rematch's new table.
    were_seats_agreed = table.is_challenge or entries[0].kind == Kind.CREATED
    for entry in entries:
        match entry.payload:
            case logged.Challenged() if entry.person:
                blocks.check_challenge(table.host_id, entry.person)
            case logged.Joined() if entry.person_id and not were_seats_agreed:
                blocks.check_newcomer(table, entry.person_id)
            case logged.Offered(Offer.HANDOVER):
                blocks.check_handover(table, entry.person_id)
            case logged.Offered(Offer.REMATCH) if entry.seat:
                blocks.check_rematch(table, table.seating[entry.seat].person_id)
            case logged.Chat():
                blocks.check_chat(table, entry.person_id)
    if any(map(_leads_to_a_game, entries)):
        pausing.check_new_game(table)


def _leads_to_a_game(entry: Entry) -> bool:
    """A new table and an offer count too, so that nobody waits for a game that cannot start."""
    match entry.payload:
        case logged.Created() | logged.Started() | logged.Offered(Offer.REMATCH):
            return True
    return False


def follow(table: Table, entries: Sequence[Entry]) -> None:
    """Store and announce what a change leads to. An ordinary move leads only to notices."""
    kinds = {entry.kind for entry in entries}
    if table.allows.plans:
        plans.follow(table, entries)
    if kinds - _UNTOLD:
        notices.tell(table, entries)
    if kinds - _UNTOLD - _MOVES:
        announce_change(table, entries)
    elif table.is_assigned and any(map(_is_departure, entries)):
        announce(seats_topic(table.id))  # The others play on, and the leaver is led to the event.
    if Kind.ENDED in kinds:
        results.record(table)
        watching.follow(table)
    elif Kind.HANDED_OVER in kinds:  # A finished game follows its guest into an account.
        results.rewrite(table)
    elif Kind.MODERATED in kinds and is_annulment(entries):
        annulling.follow(table)
        annulments.ask_organisers(table)
    if kinds & {Kind.STARTED, Kind.ENDED, Kind.REMATCH}:
        follow_table(table, has_started=Kind.STARTED in kinds)


def _is_departure(entry: Entry) -> bool:
    return isinstance(entry.payload, logged.Played) and bool(entry.payload.cause)


def planned_answer(table: Table, move: str) -> str | None:
    return plans.answer(table, move)


def looked_at(table: Table, person_id: int) -> None:
    notices.clear(table, person_id)


def looked_away(table: Table, person_id: int, unseen: Sequence[Entry]) -> None:
    notices.tell_unseen(table, person_id, unseen)


def reported(line: Entry, reporter: Person) -> bool:
    author_id = line.author.pk if line.author else None
    return cases.report_line(reporter, cases.Subject(author_id, line.table_id, line=line.number))


def organises(table: Table, person_id: int) -> bool:
    organisers = Member.objects.current().filter(person=person_id, is_organiser=True)
    return organisers.filter(club__games__table=table, club__is_closed=False).exists()


def renamed(person: Person) -> None:
    namesakes.follow_name(person)

"""Keeping unwanted players, challenges and chat away, by whatever route they come."""

from collections import Counter
from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict, Forbidden, Invalid, OverLimit
from icehouse.lib.topics import announce, person_topic
from icehouse.notices.acquaintance import are_acquainted
from icehouse.people.models import Person
from icehouse.rivals.models import Block
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.services import seating

#: How many unanswered challenges a person can have from all strangers, and from any one friend.
MOST_FROM_STRANGERS = 5
MOST_FROM_A_FRIEND = 10


def block(person: Person, other: Person) -> None:
    """Their challenges that wait are declined."""
    if person == other:
        raise Invalid(_("You cannot block yourself."))
    Block.objects.get_or_create(person=person, blocked=other)
    # The other may have a study of this person's open, as an editor.
    announce(person_topic(person.pk), person_topic(other.pk))
    for kept in person.reservations.filter(table__host=other):
        with suppress(Conflict, Forbidden):  # It was answered meanwhile.
            seating.stand_up(kept.table_id, person.pk)


def unblock(person: Person, other: Person) -> None:
    person.blocks.filter(blocked=other).delete()
    announce(person_topic(person.pk), person_topic(other.pk))


def pass_on(guest: Person, heir: Person) -> None:
    """Joining an account neither loses a block nor escapes one."""
    theirs = Block.objects.filter(Q(person=guest) | Q(blocked=guest))
    for pair in list(theirs.values_list("person", "blocked")):
        one, other = (heir.pk if each == guest.pk else each for each in pair)
        if one != other:
            Block.objects.get_or_create(person_id=one, blocked_id=other)
    theirs.delete()


def check_chat(table: Table, person_id: int | None) -> None:
    if blocker := _blocker_at(table, person_id):
        raise Forbidden(_("%(name)s takes no messages from you.") % {"name": blocker})


def check_handover(table: Table, person_id: int | None) -> None:
    if blocker := _blocker_at(table, person_id):
        raise _no_games(blocker)


def check_rematch(table: Table, person_id: int | None) -> None:
    if blocker := _blocker_at(table, person_id):
        raise _unwelcome(blocker)


def check_newcomer(table: Table, person_id: int) -> None:
    """A host's invite is the host's to give, but an open seat is beside whoever sits there."""
    if person_id == table.host_id:
        return
    if Block.objects.filter(person=table.host_id, blocked=person_id).exists():
        raise _no_games(person_name(table.host))
    if table.open_to_anyone and (blocker := _blocker_at(table, person_id)):
        raise _no_games(blocker)


def check_challenge(host_id: int, person: Person) -> None:
    name = person_name(person)
    # Opening the table has locked their row, so the count below is true.
    is_there = Person.objects.filter(pk=person.pk, is_active=True).exists()
    if not is_there or person.is_blocked or person.blocks.filter(blocked=host_id).exists():
        raise _unwelcome(name)
    hosts = Counter(person.reservations.values_list("table__host", flat=True))
    if are_acquainted(host_id, person.pk):
        is_full = hosts[host_id] > MOST_FROM_A_FRIEND
    else:
        strangers = (n for host, n in hosts.items() if not are_acquainted(host, person.pk))
        is_full = sum(strangers) > MOST_FROM_STRANGERS
    if is_full:
        message = _(
            "%(name)s has too many challenges to answer. Try later, or send an invite link."
        )
        raise OverLimit(message % {"name": name})


def _blocker_at(table: Table, person_id: int | None) -> str | None:
    seated = [seat.person_id for seat in table.seating.values() if seat.person_id]
    blocks = Block.objects.filter(person__in=seated, blocked=person_id)
    found = blocks.select_related("person").first()
    return person_name(found.person) if found else None


def _no_games(name: str) -> Forbidden:
    return Forbidden(_("%(name)s has chosen not to play with you.") % {"name": name})


def _unwelcome(name: str) -> Forbidden:
    return Forbidden(_("%(name)s takes no challenges from you.") % {"name": name})

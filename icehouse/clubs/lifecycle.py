"""What becomes of memberships and entries when a person is deleted or merged."""

from typing import Any

from django.utils import timezone

from icehouse.clubs.models import Act, Line, Member, Visit
from icehouse.clubs.services import clubs, entries
from icehouse.people.models import Person


def person_deleted(person: Person, **_: Any) -> None:
    """Their lines and results stay, under no name."""
    entries.withdraw_everywhere(person)
    for member in person.memberships.select_related("club"):
        member.delete()
        clubs.keep_organised(member.club)
        clubs.announce_all(member.club)


def person_merged(guest: Person, heir: Person, **_: Any) -> None:
    """Where both belong, the account keeps the higher office, and a removal of either holds."""
    for member in guest.memberships.select_related("club"):
        own, _created = Member.objects.get_or_create(club=member.club, person=heir)
        if own.removed_under is None and not own.is_organiser:
            own.removed_under, own.is_organiser = member.removed_under, member.is_organiser
            own.save()
        member.delete()
        clubs.keep_organised(member.club)
        clubs.announce_all(member.club)
    guest.entries.exclude(event__in=heir.entries.values("event")).update(person=heir)
    entries.withdraw_everywhere(guest)
    for removed in heir.memberships.exclude(removed_under=None).select_related("club"):
        entries.withdraw_everywhere(heir, removed.club)
    Line.objects.filter(person=guest).update(person=heir)
    for role in ("person", "subject"):
        Act.objects.filter(club__members__person=heir, **{role: guest}).update(**{role: heir})


def prune() -> None:
    Visit.objects.filter(until__lt=timezone.now()).delete()

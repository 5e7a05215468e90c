"""What becomes of memberships and entries when a person is deleted or merged.

Both are safe to repeat.
"""

from django.db import transaction
from django.db.models import Q

from icehouse.clubs.models import Club, ClubLine, Member
from icehouse.clubs.services import clubs, entries
from icehouse.clubs.services.merging import merge_entries
from icehouse.lib.topics import announce, person_topic
from icehouse.people.locks import lock_person
from icehouse.people.models import Person


@transaction.atomic
def person_deleted(person: Person) -> None:
    """Take someone out of their clubs and events. Their lines and results stay, under no name."""
    lock_person(person)
    for club in _lock_clubs_of(person):
        club.members.filter(person=person).delete()
        entries.resign_games(entries.take_out_of_club(club, person))
        clubs.keep_organised(club)
        announce(club.settings_topic)
    person.exclusions.all().delete()


@transaction.atomic
def person_merged(guest: Person, heir: Person) -> None:
    """Give the account the guest's memberships, entries and exclusions."""
    heir = lock_person(heir)
    heir = heir.heir or heir
    theirs = Q(pk__in=guest.entries.values("event")) | Q(pk__in=guest.exclusions.values("event"))
    for club in _lock_clubs_of(guest):
        _merge_members(club, guest, heir)
        for event in club.events.filter(theirs).select_for_update(no_key=True):
            merge_entries(event, guest, heir)
        if not Member.objects.current().filter(club=club, person=heir).exists():
            entries.resign_games(entries.take_out_of_club(club, heir))
        clubs.keep_organised(club)
        announce(club.settings_topic)
        announce(person_topic(heir.pk))
    if not heir.is_active:  # It was deleted in another browser meanwhile.
        person_deleted(heir)


def _lock_clubs_of(person: Person) -> list[Club]:
    """Every club whose pages may show this person, though they may have left it."""
    club_ids = {
        *person.memberships.values_list("club", flat=True),
        *person.entries.values_list("event__club", flat=True),
        *person.exclusions.values_list("event__club", flat=True),
        *ClubLine.objects.filter(person=person).values_list("club", flat=True).distinct(),
    }
    return list(Club.objects.filter(pk__in=club_ids).order_by("pk").select_for_update(no_key=True))


def _merge_members(club: Club, guest: Person, heir: Person) -> None:
    """Keep the older membership and the higher role. A removal holds, except for an organiser."""
    if not (both := list(club.members.filter(person__in=[guest, heir]).order_by("pk"))):
        return
    kept, removals = both[0], [m.removed_under for m in both if m.removed_under is not None]
    club.members.filter(pk__in=[member.pk for member in both[1:]]).delete()
    kept.person, kept.is_organiser = heir, any(member.is_organiser for member in both)
    kept.removed_under = None if kept.is_organiser else max(removals, default=None)
    kept.save()

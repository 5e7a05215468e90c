"""All that a person has been put out of, or is kept from."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.clubs import partings as clubs
from icehouse.clubs.models import Club, Event
from icehouse.lib.partings import Parting
from icehouse.people.models import BLOCKING, Penalty, Person, Sanction
from icehouse.people.sanctions import in_words
from icehouse.tables.presenters import partings as tables

TOLD_FOR = timedelta(days=7)


def partings_of(person_id: int | None, place: str = "") -> list[Parting]:
    """`place` is `club,ID` or `event,ID`. With none, they are all that are recent."""
    if not (person := Person.objects.filter(pk=person_id).first() if person_id else None):
        return []
    kind, _comma, key = place.partition(",")
    found: list[Parting | None] = [*map(_sanction, person.sanctions.hindering())]
    if kind == "event" and (event := Event.objects.filter(pk=key).first()):
        found.append(clubs.from_club(event.club, person.pk) or clubs.from_event(event, person.pk))
    elif kind == "club" and (club := Club.objects.filter(pk=key).first()):
        found.append(clubs.from_club(club, person.pk))
    elif not place:
        since = timezone.now() - TOLD_FOR
        if person.memos.filter(is_read=False).exists():
            words = _("You have a message from the admins.")
            found.append(Parting(words, path=reverse("notices:memos"), label=_("Read it")))
        found += [*tables.recent(person, since), *clubs.recent(person, since)]
    return list(filter(None, found))


def _sanction(sanction: Sanction) -> Parting:
    what = in_words(sanction)
    why = _("Reason: %(reason)s") % {"reason": sanction.reason} if sanction.reason else ""
    if sanction.penalty == Penalty.WARNING:
        return Parting(what, why, reverse("notices:memos"), _("Acknowledge it"))
    if sanction.penalty in BLOCKING:
        way_on = _("You can finish your games. Only whoever runs this site can lift the block.")
        return Parting(what, f"{way_on} {why}".strip())
    return Parting(what, why)

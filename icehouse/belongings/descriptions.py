"""What a person has, as the items of a list that warns them before they leave it behind."""

from collections.abc import Iterable, Iterator

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.clubs.models import Club, ClubLine, Event, Member
from icehouse.notices.models import Address
from icehouse.notices.preferences import preferences_of
from icehouse.people import credentials
from icehouse.people.models import CredentialKind, Person
from icehouse.puzzles.lifecycle import has_progress
from icehouse.rivals.selectors import records_by_level
from icehouse.study.models import Editor
from icehouse.tables.models import Entry, Kind, Status
from icehouse.tables.selectors import holiday_end, table_ids_of
from icehouse.tables.services.names import table_ids_asked_at


def tables(person: Person) -> Iterator[str]:
    sent = person.hosted.filter(is_challenge=True, status=Status.OPEN).values_list("pk", flat=True)
    challenges = {*sent, *person.reservations.values_list("table_id", flat=True)}
    handed_over = person.former_seats.values_list("table_id", flat=True)
    if count := len({*table_ids_of(person), *handed_over} - challenges):
        yield ngettext("%(count)d game", "%(count)d games", count) % {"count": count}
    if count := len(challenges):
        words = ngettext("%(count)d open challenge", "%(count)d open challenges", count)
        yield words % {"count": count}
    if table_ids_asked_at(person):
        yield _("Your request for a seat")
    selves = Person.objects.filter(Q(pk=person.pk) | Q(heir=person))
    if count := Entry.objects.filter(kind=Kind.CHAT, person__in=selves).count():
        words = ngettext("%(count)d line of chat", "%(count)d lines of chat", count)
        yield words % {"count": count}
    if holiday_end(person):
        yield _("Your holiday")


def clubs(person: Person) -> Iterator[str]:
    current = Member.objects.current().filter(person=person, club__is_closed=False)
    organised = current.filter(is_organiser=True).values_list("club__name", flat=True)
    if count := len(organised):
        words = ngettext(
            "The club %(names)s, which you organise, and its events",
            "The clubs %(names)s, which you organise, and their events",
            count,
        )
        yield words % {"names": _quoted(organised)}
    joined = current.filter(is_organiser=False).values_list("club__name", flat=True)
    if count := len(joined):
        words = ngettext(
            "Your place in the club %(names)s", "Your places in the clubs %(names)s", count
        )
        yield words % {"names": _quoted(joined)}
    entered = person.entries.filter(event__club__is_closed=False)
    if count := len(events := entered.values_list("event__name", flat=True)):
        words = ngettext(
            "Your entry in the event %(names)s", "Your entries in the events %(names)s", count
        )
        yield words % {"names": _quoted(events)}
    if count := sum(model.objects.filter(describer=person).count() for model in (Club, Event)):
        words = ngettext(
            "%(count)d description of a club or an event",
            "%(count)d descriptions of clubs or events",
            count,
        )
        yield words % {"count": count}
    if count := ClubLine.objects.filter(person=person).count():
        words = ngettext("%(count)d line of club chat", "%(count)d lines of club chat", count)
        yield words % {"count": count}


def ratings(person: Person) -> Iterator[str]:
    if count := person.ratings.earned().count():
        yield ngettext("%(count)d rating", "%(count)d ratings", count) % {"count": count}


def blocks(person: Person) -> Iterator[str]:
    if count := person.blocks.count():
        words = ngettext("Your block on %(count)d person", "Your blocks on %(count)d people", count)
        yield words % {"count": count}


def ladder(person: Person) -> Iterator[str]:
    if records_by_level(person.pk):
        yield _("Your record against the computer")


def practice(person: Person) -> Iterator[str]:
    if has_progress(person):
        yield _("Your progress in lessons and puzzles")


def studies(person: Person) -> Iterator[str]:
    if count := person.studies.count():
        yield ngettext("%(count)d study", "%(count)d studies", count) % {"count": count}
    if count := Editor.objects.filter(person=person).exclude(study__owner=person).count():
        words = ngettext(
            "Your part in %(count)d shared study", "Your part in %(count)d shared studies", count
        )
        yield words % {"count": count}


def notices(person: Person) -> Iterator[str]:
    if settings.MAIL_IS_ON and (address := Address.objects.filter(person=person).first()):
        yield _("Your address, %(email)s") % {"email": address.email}
    if person.subscriptions.exists():
        yield _("Your push notices")
    chosen = preferences_of(person.pk)
    if chosen.muted or chosen.quiet_from is not None:
        yield _("Your choice of notices")


def token(person: Person) -> Iterator[str]:
    if credentials.held_by(person, CredentialKind.PERSONAL_TOKEN).exists():
        yield _("Your personal token")


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(_("“%(name)s”") % {"name": name} for name in sorted(set(names)))

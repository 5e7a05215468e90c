"""Members' own invites, which admit newcomers only if the owner has chosen so."""

from collections.abc import Callable

from django.db import transaction

from icehouse.admissions.models import Admission, MemberInvites, Way
from icehouse.cases.models import AdminAct
from icehouse.clubs import partings
from icehouse.clubs.models import Club, Event
from icehouse.lib.text import printable
from icehouse.people.models import Person
from icehouse.tables.models import Status, Table
from icehouse.tables.selectors import invite_matches

#: Notes how a newcomer came, in the transaction that makes them.
Admit = Callable[[Person], object]


def do_admit() -> bool:
    return MemberInvites.objects.exists()


@transaction.atomic
def choose(admin: Person, *, admit: bool) -> None:
    if admit:
        is_new = MemberInvites.objects.get_or_create(pk=MemberInvites.ONLY)[1]
    else:
        is_new = MemberInvites.objects.all().delete()[0] > 0
    if is_new:
        AdminAct.objects.create(admin=admin, kind="members-admit" if admit else "links-admit")


def to_table(table_id: str, secret: str) -> Admit | None:
    """Only while a seat is free, or every old invite would admit people for ever."""
    table = Table.objects.filter(pk=printable(table_id), status=Status.OPEN).first()
    if not (table and invite_matches(table, secret) and do_admit()):
        return None
    return lambda person: Admission.objects.create(person=person, way=Way.TABLE, table=table)


def to_club(club_id: str, invite: str) -> Admit | None:
    club = Club.objects.filter(pk=club_id).first()
    return _to(club, club, invite) if club else None


def to_event(event_id: str, invite: str) -> Admit | None:
    event = Event.objects.filter(pk=event_id).first()
    return _to(event.club, event, invite) if event else None


def _to(club: Club, invited_to: Club | Event, secret: str) -> Admit | None:
    if club.is_closed or partings.dead_invite(invited_to, None, secret) or not do_admit():
        return None
    return lambda person: Admission.objects.create(person=person, way=Way.CLUB, club=club)

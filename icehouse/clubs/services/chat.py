"""Talking in a club."""

from django.db import transaction

from icehouse.cases import services as cases
from icehouse.clubs.selectors import Role, find_club, find_line, require
from icehouse.clubs.services.locks import lock_welcome
from icehouse.lib.topics import announce
from icehouse.people.chat import checked_line
from icehouse.people.models import Person


def speak(club_id: str, person: Person, text: str, form_id: str = "") -> None:
    text, client_id = checked_line(person, text, form_id)
    with transaction.atomic():
        lock_welcome(person)
        club = find_club(club_id, lock=True)
        require(Role.MEMBER, club, person.pk)
        if not (client_id and club.lines.filter(person=person, client_id=client_id).exists()):
            club.lines.create(person=person, text=text, client_id=client_id)
            announce(club.topic)


def report(club_id: str, person: Person, number: int) -> None:
    """Bring a line to the admin's attention, unless an admin has hidden it."""
    require(Role.MEMBER, club := find_club(club_id), person.pk)
    if not (line := find_line(club, number)).is_hidden:
        cases.report_line(person, cases.Subject(line.person_id, club_id=club.id, line=line.pk))

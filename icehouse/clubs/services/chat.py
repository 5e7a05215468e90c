"""Talking in a club."""

from django.db import transaction

from icehouse.clubs.selectors import Role, find_club, find_line, require
from icehouse.clubs.services.locks import lock_welcome
from icehouse.lib.topics import announce
from icehouse.people.chat import checked_line
from icehouse.people.guests import require_welcome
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
    require_welcome(person)
    require(Role.MEMBER, club := find_club(club_id), person.pk)
    club.lines.filter(pk=find_line(club, number).pk, is_hidden=False).update(is_reported=True)

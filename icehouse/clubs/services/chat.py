"""Talking in a club."""

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.clubs.models import ClubLine
from icehouse.clubs.selectors import Role, find_club, require
from icehouse.clubs.services.locks import lock_welcome
from icehouse.guards import limits
from icehouse.lib.refusals import Invalid
from icehouse.lib.text import checked_id, is_blank, one_line
from icehouse.lib.topics import announce
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person

_LINES_CHECKED_FOR_A_REPEAT = 20


def speak(club_id: str, person: Person, text: str, client_id: str = "") -> None:
    require_welcome(person)
    if is_blank(text := one_line(text, limits.CHAT_LENGTH)):
        raise Invalid(_("Type something to say."))
    limits.CHAT.spend(person.pk)
    client_id = checked_id(client_id)
    with transaction.atomic():
        lock_welcome(person)
        club = find_club(club_id, lock=True)
        require(Role.MEMBER, club, person.pk)
        own = club.lines.filter(person=person).order_by("-pk").values_list("client_id", "text")
        if not client_id or (client_id, text) not in own[:_LINES_CHECKED_FOR_A_REPEAT]:
            ClubLine.objects.create(club=club, person=person, text=text, client_id=client_id)
            announce(club.topic)


def report(club_id: str, person: Person, line_id: int) -> None:
    require_welcome(person)
    require(Role.MEMBER, club := find_club(club_id), person.pk)
    club.lines.filter(pk=line_id, is_hidden=False).update(is_reported=True)

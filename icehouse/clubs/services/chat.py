"""Talking in a club."""

from django.db import transaction

from icehouse.cases import services as cases
from icehouse.clubs.models import Act, Club, Stage
from icehouse.clubs.selectors import Role, find_club, find_line, lines_shown, require
from icehouse.clubs.services.locks import lock_welcome
from icehouse.guards import limits
from icehouse.lib.topics import announce
from icehouse.people.chat import NewLine, checked_line, mode_in_force
from icehouse.people.models import ChatMode, Person
from icehouse.tables.models import Table
from icehouse.tables.services import chat as table_chat


def speak(
    club_id: str, person: Person, text: str = "", form_id: str = "", phrase: str = ""
) -> None:
    require(Role.MEMBER, club := find_club(club_id), person.pk)
    line = checked_line(person, mode_in_force(club.chat), text, phrase, form_id)
    with transaction.atomic():
        lock_welcome(person)
        club = find_club(club_id, lock=True)
        require(Role.MEMBER, club, person.pk)
        if not _is_repeated(club, person, line):
            club.lines.create(person=person, **line._asdict())
            announce(club.topic)


def _is_repeated(club: Club, person: Person, line: NewLine) -> bool:
    own = club.lines.filter(person=person)
    if line.client_id:
        return own.filter(client_id=line.client_id).exists()
    return (last := own.order_by("pk").last()) is not None and line.echoes(last.phrase, last.at)


@transaction.atomic
def set_mode(club_id: str, organiser: Person, mode: ChatMode) -> None:
    """For the club's own chat, and at all its tables, past and running."""
    club = find_club(club_id, lock=True)
    require(Role.ORGANISER, club, organiser.pk)
    if club.chat == mode:
        return
    limits.CHAT.spend(organiser.pk)  # Each change is written to every table of the club.
    # A round that is being paired has read the old mode, so its tables are waited for.
    list(club.events.exclude(status=Stage.OVER).select_for_update(no_key=True).order_by("pk"))
    club.chat = mode
    club.save(update_fields=["chat"])
    Act.objects.create(club=club, person=organiser, kind=f"chat-{mode}")
    table_chat.set_mode(Table.objects.filter(pk__in=club.games.values("table")), mode)
    announce(club.settings_topic)


def extend_to(table: Table, club: Club) -> None:
    """Give a table that has just become the club's its mode. The club or its event is locked."""
    if table.chat != club.chat:
        table_chat.set_mode(Table.objects.filter(pk=table.pk), club.chat)


def report(club_id: str, person: Person, number: int) -> None:
    """Bring a line to the admin's attention, unless the chat no longer shows it."""
    require(Role.MEMBER, club := find_club(club_id), person.pk)
    line = find_line(club, number)
    if lines_shown(club).filter(pk=line.pk).exists():
        cases.report_line(person, cases.Subject(line.person_id, club_id=club.id, line=line.pk))

"""Why someone has lost a seat, or cannot take one."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from icehouse.lib.partings import Parting
from icehouse.people.models import Person
from icehouse.tables.models import Ending, Entry, Kind, Seat, Status, Table
from icehouse.tables.presenters import labels
from icehouse.tables.presenters.frame import stage
from icehouse.tables.selectors import find_table, invite_matches

_MOST_TOLD = 3


def last_exit(table: Table, person_id: int | None) -> Entry | None:
    """How someone who has no seat left the one that they had."""
    if not person_id or table.seat_of(person_id):
        return None
    own = table.log.filter(Q(person=person_id) | Q(person__heir=person_id))
    last = own.filter(kind__in=[Kind.JOINED, Kind.REMOVED, Kind.STOOD_UP]).last()
    return last if last and last.kind != Kind.JOINED else None


def removal(table: Table, left: Entry | None) -> Parting | None:
    if not left or left.kind != Kind.REMOVED or left.person_id == table.host_id:
        return None
    blanks = {"name": labels.person_name(table.host), "game": table.rules.title}
    what = _("%(name)s removed you from a table of %(game)s.") % blanks
    if table.status != Status.OPEN or table.is_challenge:
        return _with_new_table(table, what)
    return _with_new_table(table, what, _("To play there, you need a new invite."))


def closing(table: Table, person_id: int | None) -> str:
    """Why a table ended before its game began."""
    host = {"name": labels.person_name(table.host)}
    match table.ending:
        case Ending.CANCELLED if table.host.is_blocked or not table.host.is_active:
            return _("Its host no longer plays here.")
        case Ending.CANCELLED if person_id == table.host_id:
            return _("You cancelled the table.")
        case Ending.CANCELLED:
            return _("%(name)s cancelled the table.") % host
        case Ending.EXPIRED if table.is_challenge:
            return _("The challenge expired without an answer.")
        case Ending.EXPIRED:
            return _("The invite expired before every seat was taken.")
        case Ending.DECLINED if last := table.log.filter(kind=Kind.TURNED_DOWN).last():
            if last.person_id == person_id:
                return _("You declined the challenge.")
            name = labels.person_name(last.person and (last.person.heir or last.person))
            return _("%(name)s declined the challenge.") % {"name": name}
    return labels.result_reason(table)


def dead_invite(table: Table, person_id: int | None, secret: str) -> Parting | None:
    """Why this invite does not admit this person, unless it does. A full table is no reason."""
    is_valid = table.open_to_anyone or invite_matches(table, secret)
    was_replaced = not is_valid and table.invitation.was_replaced(secret)
    is_known = is_valid or was_replaced or table.invitation.matches(secret)
    if is_known and was_called_off(table):
        return _with_new_table(table, closing(table, person_id))
    if was_replaced:
        what = _("%(name)s replaced this invite.") % {"name": labels.person_name(table.host)}
        return _with_new_table(table, what, _("Ask for the new one.") if table.free_seats else "")
    if not is_valid:
        what = "" if is_known else _("It may have been cut short when it was copied.")
        return _with_new_table(table, what, _("Ask the host for a new one."))
    left = last_exit(table, person_id)
    if left and not table.log.filter(kind=Kind.INVITE_REPLACED, number__gt=left.number).exists():
        return removal(table, left)
    return None


def was_called_off(table: Table) -> bool:
    return stage(table) == "closed" or table.ending == Ending.CANCELLED


def recent(person: Person, since: datetime) -> Iterator[Parting]:
    """The seats that someone has lost, which their list of games no longer shows."""
    selves = person.selves()
    removed = Entry.objects.filter(kind=Kind.REMOVED, person__in=selves, at__gt=since)
    latest = removed.order_by("-at").values_list("table_id", flat=True)[:_MOST_TOLD]
    for table_id in dict.fromkeys(latest):
        table = find_table(table_id)
        if parting := removal(table, last_exit(table, person.pk)):
            yield parting
    handed = Seat.objects.filter(former_person=person, ended_at=None).order_by("-pk")
    for table_id, number in handed.values_list("table_id", "number")[:_MOST_TOLD]:
        if not (table := find_table(table_id)).seat_of(person.pk):
            yield _handover(table, number)


def _handover(table: Table, number: int) -> Parting:
    others = [n for n, seat in table.seating.items() if n != number and not seat.bot]
    blanks = {
        "game": table.rules.title,
        "names": ", ".join(labels.seat_name(table, seat) for seat in others),
    }
    if others:
        what = _("Your seat in %(game)s went to another browser, approved by %(names)s.") % blanks
    else:
        what = _("Your seat was handed over to another browser.")
    advice = _("If that was not you, take it back.")
    return Parting(what, advice, table.get_absolute_url(), _("Go to the game"))


def _with_new_table(table: Table, what: str, advice: str = "") -> Parting:
    return Parting(what, advice, reverse("tables:new", args=[table.game]), _("Set up a new table"))

"""Opening, filling and closing cases. Each is locked first, so nothing joins one as it closes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.cases import erasing
from icehouse.cases.models import OPEN, AdminAct, Case, Complaint, Flag, Quote
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.lib.text import one_line
from icehouse.notices import memos
from icehouse.notices.models import Tidings
from icehouse.people.models import Person
from icehouse.tables.services.moderation import checked_reason

NOTE_LENGTH = 1000


class Subject(NamedTuple):
    """What a case is about: a person, a table, a study, or a line in a table's or club's chat."""

    person_id: int | None = None
    table_id: str | None = None
    club_id: str | None = None
    line: int | None = None
    study_id: str = ""

    @property
    def key(self) -> str:
        if self.study_id:
            return f"study:{self.study_id}"
        if self.table_id or self.club_id:
            place = f"table:{self.table_id}" if self.table_id else f"club:{self.club_id}"
            return f"{place}:{self.line}" if self.line else place
        return f"person:{self.person_id}"


@transaction.atomic
def report(
    reporter: Person,
    subject: Subject,
    complaint: Complaint,
    note: str = "",
    quotes: Iterable[Quote] = (),
) -> bool:
    """Returns false if they have said just this already, and it still waits."""
    require_may_report(reporter)
    said = {"reporter": reporter, "complaint": complaint, "note": one_line(note, NOTE_LENGTH)}
    case = open_case(subject)
    if is_new := not case.reports.filter(**said).exists():
        case.reports.create(**said, at=timezone.now())
    if subject.study_id:
        _keep(case, quotes)
    return is_new


def _keep(case: Case, quotes: Iterable[Quote]) -> None:
    """Each once, however many report it."""
    kept = set(case.quotes.values_list("author", "text"))
    fresh = {(each.author_id, each.text): each for each in quotes}
    for quote in fresh.values():
        quote.case = case
    Quote.objects.bulk_create(quote for key, quote in fresh.items() if key not in kept)


def require_may_report(person: Person) -> None:
    if person.is_blocked:
        raise Forbidden(_("An admin has blocked you, so you cannot send reports."))


def report_line(reporter: Person, subject: Subject) -> bool:
    """It takes one tap, even with a clock running, so no complaint is asked for."""
    return report(reporter, subject, Complaint.ABUSE)


@transaction.atomic
def raise_flag(
    person_id: int, sign: str, figures: Mapping[str, object], table_ids: Sequence[str]
) -> None:
    """It takes the place of a flag of the same sign that still waits. Nothing else follows."""
    found = {"figures": dict(figures), "table_ids": list(table_ids), "at": timezone.now()}
    open_case(Subject(person_id)).flags.update_or_create(sign=sign, defaults=found)


def games_dealt_with(person_id: int, sign: str) -> set[str]:
    """The games that an admin has seen under this sign, and that raise it no more."""
    closed = Flag.objects.filter(case__person=person_id, case__closed_at__isnull=False, sign=sign)
    return {table_id for ids in closed.values_list("table_ids", flat=True) for table_id in ids}


def open_case(subject: Subject) -> Case:
    """In a transaction: the subject's waiting case, locked, or a new one."""
    fields = subject._asdict() | {"opened_at": timezone.now()}
    locked = Case.objects.select_for_update(no_key=True)
    return locked.get_or_create(fields, key=subject.key, closed_at=None)[0]


def extent(case: Case) -> str:
    """Changes with each report, flag or quote that the case gains."""
    flagged = sum(map(len, case.flags.values_list("table_ids", flat=True)))
    return f"{case.reports.count()}.{flagged + case.quotes.count()}"


@transaction.atomic
def close(case_id: int, admin: Person, reason: str, seen: str) -> bool:
    """`seen` is the `extent` that the admin was shown. Returns false if it was closed already."""
    reason = checked_reason(reason)
    if not (case := Case.objects.select_for_update(no_key=True).filter(OPEN, pk=case_id).first()):
        return False
    if seen != extent(case):
        raise Conflict(_("More has come in since you opened this case. Read it, then close."))
    case.closed_at, case.kept_line = timezone.now(), ""
    case.save(update_fields=["closed_at", "kept_line"])
    AdminAct.objects.create(admin=admin, kind="close", case=case, reason=reason)
    about, path = _about(case)
    days = dict(case.reports.filter(reporter__is_active=True).values_list("reporter", "at"))
    for reporter_id, at in days.items():
        memos.tell(
            reporter_id, Tidings.DEALT_WITH, about=about, on=at.date().isoformat(), path=path
        )
    if case.person and case.person.is_deleted:
        erasing.erase_closed([case.person.pk])
    case.quotes.filter(author__is_active=False, author__heir=None).delete()
    return True


def _about(case: Case) -> tuple[str, str]:
    """What kind of thing was reported, and its page."""
    if case.study_id:
        return "study", reverse("study:study", args=[case.study_id])
    place = case.table or case.club or case.person
    about = "line" if case.line else "game" if case.table_id else "person"
    return about, place.get_absolute_url() if place else ""

"""What cases and admins' acts lose when a person deletes their identity."""

from collections.abc import Collection

from django.db.models import Q

from icehouse.cases.models import AdminAct, Case, Quote, Report
from icehouse.lib.text import ERASED
from icehouse.notices.models import Memo, Tidings
from icehouse.people.models import Person, Sanction

#: Where an admin's session holds a case's id, and the reason that they last gave in it.
LAST_REASON = "staff_reason"
#: The act whose reason is all that says why the person is gone.
DELETION = "delete"


def keep_line(case: Case, text: str) -> None:
    """For the admin alone, as the line is erased from its chat."""
    if text:
        Case.objects.waiting().filter(pk=case.pk).update(kept_line=text)


def erase(selves: Collection[int]) -> None:
    Report.objects.filter(reporter__in=selves).update(note="")
    Quote.objects.filter(author__in=selves, case__closed_at__isnull=False).delete()
    about_them = AdminAct.objects.filter(subject__in=selves)
    about_them.filter(kind="rename").update(details={})
    about_them.exclude(kind=DELETION).exclude(reason="").update(reason=ERASED)
    _erase_reasons_given(selves)
    erase_closed(selves)


def erase_closed(selves: Collection[int]) -> None:
    """What others wrote in cases about them. The admin needs it until each is closed."""
    closed = Case.objects.filter(person__in=selves, closed_at__isnull=False)
    Report.objects.filter(case__in=closed).update(note="")
    AdminAct.objects.filter(case__in=closed).update(reason=ERASED)
    pages = [person.get_absolute_url() for person in Person.objects.filter(pk__in=selves)]
    for memo in Memo.objects.filter(tidings=Tidings.DEALT_WITH, details__path__in=pages):
        Memo.objects.filter(pk=memo.pk).update(details=memo.details | {"path": ""})


def _erase_reasons_given(selves: Collection[int]) -> None:
    """As an admin. Whoever was acted on holds a copy, which goes first, since the act finds it."""
    acts = AdminAct.objects.filter(admin__in=selves).exclude(Q(reason="") | Q(reason=ERASED))
    for act in acts.exclude(subject=None):
        Sanction.objects.filter(person=act.subject_id, reason=act.reason).update(reason=ERASED)
        for memo in Memo.objects.filter(person=act.subject_id, details__reason=act.reason):
            Memo.objects.filter(pk=memo.pk).update(details=memo.details | {"reason": ""})
    acts.update(reason=ERASED)

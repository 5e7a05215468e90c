"""Downloading or deleting for someone who asks. Like a sign-in link, these are a superuser's."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from icehouse.accounts.services import delete_identity
from icehouse.belongings.erasing.mentions import struck_from
from icehouse.belongings.exporting.download import download
from icehouse.cases import sanctions
from icehouse.cases.erasing import DELETION
from icehouse.guards import limits
from icehouse.people.guests import require_visitor
from icehouse.people.models import Person
from icehouse.staff.deeds import Deed, ReasonForm, ask
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.services.moderation import checked_reason


class _DeletionForm(ReasonForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = _("It stays in the log, so do not name them in it.")


def export(request: HttpRequest, person_id: int) -> HttpResponseBase:
    person = get_object_or_404(Person, pk=person_id, is_active=True)
    is_logged = False

    def log(admin: Person, reason: str) -> bool:
        nonlocal is_logged
        reason = checked_reason(reason)
        limits.DOWNLOADS.network.spend(f"admin {admin.pk}")  # It may be for a whole class.
        sanctions.note(admin, "export", person, reason)
        return (is_logged := True)

    effect = _(
        "For someone who asks for their data. The file holds their chat and any e-mail address, "
        "so be sure who is asking. It holds no secret of a running game."
    )
    title = _("Download the data of %(name)s") % {"name": person_name(person)}
    page = ask(request, Deed(title, effect, log), _page_of(person), person_name(person))
    return download(request, person, require_visitor(request)) if is_logged else page


def delete(request: HttpRequest, person_id: int) -> HttpResponse:
    """Someone who has gone is found all the same, so that a second press is no error."""
    person = get_object_or_404(Person, pk=person_id, heir=None, is_placeholder=False)
    if person == request.user:  # That page asks for their password.
        return redirect("accounts:delete")

    def carry_out(admin: Person, reason: str) -> bool:
        reason = struck_from(checked_reason(reason), person)
        return delete_identity(person, lambda: sanctions.note(admin, DELETION, person, reason))

    effect = _(
        "For someone who asks, so be sure who is asking. They resign their running games, and "
        "their names and chat are erased. Finished games stay. This cannot be undone."
    )
    title = _("Delete the identity of %(name)s") % {"name": person_name(person)}
    deed = Deed(title, effect, carry_out, _DeletionForm)
    page = ask(request, deed, _page_of(person), person_name(person))
    return page if person.is_active else redirect("admin:people_person_changelist")


def _page_of(person: Person) -> str:
    return reverse("admin:people_person_change", args=[person.pk])

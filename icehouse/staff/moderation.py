"""The page that asks an admin for a reason, and then acts through the services."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from icehouse.lib.refusals import Refusal
from icehouse.people.models import NAME_LENGTH, Person
from icehouse.staff.pages import admin_page, admins_log, people_in
from icehouse.tables.models import Entry, Kind
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.selectors import find_table
from icehouse.tables.services import moderation


class _ReasonForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=moderation.REASON_LENGTH,
        help_text=gettext_lazy("It stays in the table's log, where only admins can read it."),
    )


class _RenameForm(_ReasonForm):
    name = forms.CharField(label=gettext_lazy("New name"), max_length=NAME_LENGTH)
    field_order = ["name"]


class _Act(NamedTuple):
    """`service` takes the table's id, the admin, and the form's fields."""

    title: str
    effect: str
    service: Callable[..., None]
    form: type[forms.Form] = _ReasonForm
    quote: str = ""


def moderate(
    request: HttpRequest, table_id: str, action: str, subject: int | None = None
) -> HttpResponse:
    """`subject` is the number of a chat line's entry, or the id of someone at the table."""
    table = find_table(table_id)
    if subject is None:
        act = _on_table().get(action)
    elif action == "hide":
        chat = {e.number: e for e in admins_log(request, table) if e.kind == Kind.CHAT}
        act = _on_line(chat[subject]) if subject in chat else None
    else:
        people = people_in(admins_log(request, table))
        act = _on_person(people[subject]).get(action) if subject in people else None
    if act is None:
        raise Http404
    form = act.form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            act.service(table.id, request.user, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Done, and written to the table's log."))
            return redirect("admin:tables_table_change", table.id)
    context: dict[str, Any] = {"table": table, "title": act.title, "act": act, "form": form}
    return admin_page(request, "staff/moderate.html", context)


def _on_table() -> dict[str, _Act]:
    return {
        "abort": _Act(
            _("Abort the table"),
            _("The game ends at once, with no result. This cannot be undone."),
            moderation.abort_table,
        ),
        "dismiss": _Act(
            _("Dismiss the reports"),
            _("The table leaves the list of those with reported chat, until the next report."),
            moderation.dismiss_reports,
        ),
    }


def _on_line(line: Entry) -> _Act:
    return _Act(
        _("Hide a chat line by %(name)s") % {"name": person_name(line.person)},
        _("Players and spectators no longer see it, but admins do. This cannot be undone."),
        partial(moderation.hide_line, line=line.number),
        quote=line.data.get("text", ""),
    )


def _on_person(person: Person) -> dict[str, _Act]:
    name = {"name": person_name(person)}
    return {
        "rename": _Act(
            _("Rename %(name)s") % name,
            _("The name changes at every table. Only a block stops them changing it back."),
            partial(moderation.rename_player, person=person),
            _RenameForm,
        ),
        "block": _Act(
            _("Block %(name)s") % name,
            _(
                "They can no longer open tables, take seats, chat or change their name. "
                "They can finish the games that they are in."
            ),
            partial(moderation.block_player, person=person),
        ),
        "unblock": _Act(
            _("Unblock %(name)s") % name,
            _("They can play and chat again."),
            partial(moderation.block_player, person=person, blocked=False),
        ),
    }

"""The page that asks an admin for a reason, and then acts through the services."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.admin import site
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from icehouse.accounts import feedback, links
from icehouse.lib.refusals import Refusal
from icehouse.lib.site_address import site_url
from icehouse.lib.text import number_in, printable
from icehouse.people.models import NAME_LENGTH, Person
from icehouse.staff import chat
from icehouse.staff.acts import told
from icehouse.staff.pages import admin_page, admins_log, people_in
from icehouse.tables.payloads import Moderated
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.selectors import find_table
from icehouse.tables.services import moderation


class _ReasonForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=moderation.REASON_LENGTH,
        help_text=gettext_lazy("It stays in the log, where only admins can read it."),
    )


class RenameForm(_ReasonForm):
    name = forms.CharField(label=gettext_lazy("New name"), max_length=NAME_LENGTH)
    field_order = ["name"]


class Deed(NamedTuple):
    """An act that an admin is asked to confirm.

    `service` takes the id of the table or club, the admin, and the form's fields. It says whether
    it changed anything.
    """

    title: str
    effect: str
    service: Callable[..., bool]
    form: type[forms.Form] = _ReasonForm
    quote: str = ""


def moderate(
    request: HttpRequest, table_id: str, action: str, subject: int | None = None
) -> HttpResponse:
    """Act on a table, or on its `subject`: a chat line's number, or the id of someone there."""
    table = find_table(table_id)
    if subject is None:
        act = _on_table().get(action)
    elif action == "hide":
        act = hiding(request, chat.TABLES, table.id, str(subject))
    else:
        people = people_in(admins_log(request, table))
        person = people.get(subject)
        act = _on_person(person).get(action) if person and person.is_active else None
    if act is None:
        raise Http404
    back = reverse("admin:tables_table_change", args=[table.id])
    return ask(request, act, back, table.id, partial(act.service, table.id, request.user))


def moderate_person(request: HttpRequest, person_id: int, action: str) -> HttpResponse:
    """Act on a person away from any table, and write that to their own history."""
    person = get_object_or_404(Person, pk=person_id, is_active=True)
    if (act := _on_person(person).get(action)) is None:
        raise Http404
    admin, name = request.user.get_username(), person.name

    def do(reason: str, **details: str) -> bool:
        if not act.service(None, request.user, reason, **details):
            return False
        done = Moderated(action, reason, None, person.pk, admin, name, person.name)
        _note(request, person, told(done, person), reason)
        return True

    back = reverse("admin:people_person_change", args=[person.pk])
    return ask(request, act, back, person_name(person), do)


def make_link(request: HttpRequest, person_id: int) -> HttpResponse:
    """The link is shown once, as a message, so that a reload does not replace it."""
    person = get_object_or_404(Person, pk=person_id, is_active=True)

    def do(reason: str) -> bool:
        link = site_url(request) + links.for_locked_out(person)
        _note(request, person, _("Made a sign-in link"), reason)
        feedback.confirm(request, _("Send them this link: %(link)s") % {"link": link})
        return True

    act = Deed(
        _("Make a sign-in link"),
        _(
            "For someone who is locked out. Whoever opens it becomes this person, so be sure who "
            "is asking. It works once, for an hour, and replaces any earlier one."
        ),
        do,
    )
    back = reverse("admin:people_person_change", args=[person.pk])
    return ask(request, act, back, person_name(person), do)


def _note(request: HttpRequest, person: Person, done: str, reason: str) -> None:
    why = _("Reason: %(reason)s") % {"reason": printable(reason)}
    site.get_model_admin(Person).log_change(request, person, f"{done}. {why}")


def ask(
    request: HttpRequest, act: Deed, back: str, origin: str, do: Callable[..., bool]
) -> HttpResponse:
    """Ask for a reason, and then act. `back` and `origin` link to the page that led here."""
    form = act.form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            is_new = do(**form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if is_new:
                messages.success(request, _("Done, and written to the log."))
            else:
                messages.info(request, _("That was already done, so nothing has changed."))
            return redirect(back)
    context = {"title": act.title, "act": act, "form": form, "back": back, "origin": origin}
    return admin_page(request, "staff/moderate.html", context)


def _on_table() -> dict[str, Deed]:
    return {
        "abort": Deed(
            _("Abort the table"),
            _("The game ends at once, with no result. This cannot be undone."),
            moderation.abort_table,
        ),
        "dismiss": dismissing(chat.TABLES),
    }


def dismissing(chats: chat.Chats) -> Deed:
    return Deed(_("Dismiss the reports"), str(chats.if_dismissed), chats.dismiss)


def hiding(request: HttpRequest, chats: chat.Chats, place_id: str, asked: str) -> Deed | None:
    """The act that hides the line of the number asked, if that place has one."""
    key = place_id, (number := number_in(asked) or 0)
    if (line := dict(chats.read(request, [key])).get(key)) is None:
        return None
    return Deed(
        _("Hide a chat line by %(name)s") % {"name": line.author},
        str(chats.if_hidden),
        lambda place_id, admin, reason: chats.hide(place_id, admin, reason, number),
        quote=line.text,
    )


def _on_person(person: Person) -> dict[str, Deed]:
    name = {"name": person_name(person)}
    return {
        "rename": Deed(
            _("Rename %(name)s") % name,
            _("The name changes at every table. Only a block stops them changing it back."),
            partial(moderation.rename_player, person=person),
            RenameForm,
        ),
        "block": Deed(
            _("Block %(name)s") % name,
            _(
                "They can no longer open tables, take seats, chat or change their name. "
                "They can finish the games that they are in."
            ),
            partial(moderation.block_player, person=person),
        ),
        "unblock": Deed(
            _("Unblock %(name)s") % name,
            _("They can play and chat again."),
            partial(moderation.block_player, person=person, blocked=False),
        ),
    }

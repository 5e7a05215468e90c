"""An admin's acts on a person."""

from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from icehouse.accounts import feedback, links
from icehouse.admissions import expulsions
from icehouse.cases import sanctions
from icehouse.lib.refusals import Conflict
from icehouse.lib.site_address import site_url
from icehouse.people.admission import expulsion_of
from icehouse.people.models import Penalty, Person, Sanction
from icehouse.staff.access import require_impartial
from icehouse.staff.deeds import Deed, ReasonForm, RenameForm, ask
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.services.moderation import checked_reason


class _ToldForm(ReasonForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = _("The person is shown this reason, but not your name.")


class _RenameForm(_ToldForm, RenameForm):
    pass


class _DaysForm(_ToldForm):
    days = forms.IntegerField(
        label=gettext_lazy("Days"),
        min_value=1,
        max_value=sanctions.MOST_DAYS,
        initial=7,
        help_text=gettext_lazy("From now, in place of any that are left."),
    )
    field_order = ["days"]


class Standing(NamedTuple):
    """Someone, and what they are under. `staff/standing.html` shows it, with the acts on them."""

    person: Person
    name: str
    sanctions: list[Sanction]
    may_be_expelled: bool


def standing_of(person: Person) -> Standing:
    under = list(person.sanctions.in_force().order_by("pk"))
    may_be_expelled = settings.IS_INVITED and not (person.is_staff or expulsion_of(person))
    return Standing(person, person_name(person), under, may_be_expelled)


def moderate_person(request: HttpRequest, person_id: int, action: str) -> HttpResponse:
    person = _subject(request, person_id)
    if (act := _on_person(person).get(action)) is None:
        raise Http404
    return _ask(request, act, person)


def lift(request: HttpRequest, person_id: int, sanction_id: int) -> HttpResponse:
    person = _subject(request, person_id)
    return _ask(request, _lifting(person, sanction_id), person)


def make_link(request: HttpRequest, person_id: int) -> HttpResponse:
    """The link is shown once, as a message, so that a reload does not replace it."""
    person = get_object_or_404(Person, pk=person_id, is_active=True)

    def make(admin: Person, reason: str) -> bool:
        reason = checked_reason(reason)
        link = site_url(request) + links.for_locked_out(person)
        sanctions.note(admin, "link", person, reason)
        feedback.confirm(request, _("Send them this link: %(link)s") % {"link": link})
        return True

    effect = _(
        "For someone who is locked out. Whoever opens it becomes this person, so be sure who "
        "is asking. It works once, for an hour, and replaces any earlier one."
    )
    return _ask(request, Deed(_("Make a sign-in link"), effect, make), person)


def _subject(request: HttpRequest, person_id: int) -> Person:
    person = get_object_or_404(Person, pk=person_id, is_active=True)
    require_impartial(request, [person.pk])
    return person


def _ask(request: HttpRequest, act: Deed, person: Person) -> HttpResponse:
    back = reverse("admin:people_person_change", args=[person.pk])
    return ask(request, act, back, person_name(person))


def _on_person(person: Person) -> dict[str, Deed]:
    name = {"name": person_name(person)}

    def imposing(penalty: Penalty, title: str, effect: str, form: type[forms.Form]) -> Deed:
        service = partial(sanctions.impose, person=person, penalty=penalty)
        return Deed(title % name, effect, service, form)

    def expel(admin: Person, reason: str) -> bool:
        if person.is_staff:
            raise Conflict(_("An admin cannot be expelled. First take away their access."))
        return expulsions.expel(admin, reason, [person.pk]) > 0

    expulsion = _(
        "They are shut out at once. Their games are kept, and one in progress waits for them "
        "unless you abort it. In another browser they could still use a link that they know, so "
        "revoke any that admits people."
    )
    return {
        "expel": Deed(_("Expel %(name)s") % name, expulsion, expel, _ToldForm),
        "rename": Deed(
            _("Rename %(name)s") % name,
            _("The name changes at every table. Only a block stops them changing it back."),
            partial(sanctions.rename, person=person),
            _RenameForm,
        ),
        "warn": imposing(
            Penalty.WARNING,
            _("Warn %(name)s"),
            _("They must acknowledge it before they open or join a table, or chat."),
            _ToldForm,
        ),
        "silence": imposing(
            Penalty.SILENCE,
            _("Silence %(name)s"),
            _("They can play, but cannot chat at any table or in any club."),
            _DaysForm,
        ),
        "bar": imposing(
            Penalty.BAR,
            _("Bar %(name)s from rated games"),
            _(
                "They can finish their games, and play unrated ones. Their rated invites are "
                "called off, and their further games in events are not rated."
            ),
            _DaysForm,
        ),
        "block": imposing(
            Penalty.BLOCK,
            _("Block %(name)s"),
            _(
                "They can no longer open tables, take seats, chat or change their name. "
                "They can finish the games that they are in."
            ),
            _ToldForm,
        ),
    }


def _lifting(person: Person, sanction_id: int) -> Deed:
    """One that has gone is asked about all the same, so that a second press is no error."""
    sanction = person.sanctions.filter(pk=sanction_id).first()
    titles: dict[str, str] = {
        Penalty.WARNING: _("Withdraw the warning to %(name)s"),
        Penalty.SILENCE: _("Lift the silence of %(name)s"),
        Penalty.BAR: _("Lift the bar on %(name)s"),
        Penalty.BLOCK: _("Unblock %(name)s"),
        Penalty.EXPULSION: _("Let %(name)s back in"),
    }
    title = titles[sanction.penalty] % {"name": person_name(person)} if sanction else _("Lift")
    service = partial(sanctions.lift, person=person, sanction_id=sanction_id)
    return Deed(title, _("It ends at once."), service, _ToldForm)

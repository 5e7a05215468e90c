"""Lists of an invited site's people, with how each came, to expel or let back many at once."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.admissions import expulsions, selectors
from icehouse.admissions.models import Link
from icehouse.lib.actions import posted_action
from icehouse.lib.refusals import Invalid, Refusal
from icehouse.lib.text import number_in
from icehouse.people.admission import expelled_among
from icehouse.people.guests import require_visitor
from icehouse.people.models import Person
from icehouse.staff.pages import admin_page
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.services.moderation import REASON_LENGTH

_A_PAGE = 100


class _Row(NamedTuple):
    person: Person
    name: str
    is_expelled: bool
    is_ticked: bool


def by_link(link: Link) -> QuerySet[Person]:
    return Person.objects.filter(is_active=True, pk__in=link.admissions.values("person"))


def roster(request: HttpRequest, among: str) -> HttpResponse:
    rosters: dict[str, tuple[str, Callable[[], QuerySet[Person]]]] = {
        "known": (_("People who were already here"), selectors.already_known),
        "admitted": (_("Everyone admitted"), selectors.admitted),
        "expelled": (_("Expelled people"), selectors.expelled),
    }
    if among not in rosters:
        raise Http404
    title, people = rosters[among]
    return page(request, people(), "staff/roster_page.html", {"title": title, "among": among})


def page(
    request: HttpRequest, people: QuerySet[Person], template: str, context: dict[str, Any]
) -> HttpResponse:
    """A page that includes `staff/roster.html`, and takes its form."""
    refusal = None
    if request.method == "POST":
        try:
            messages.success(request, _act(request, people))
            return redirect(request.path)
        except Refusal as error:
            refusal = error
    listed = people.order_by("-pk").prefetch_related("admissions__link", "admissions__club")
    shown = Paginator(listed, _A_PAGE).get_page(request.GET.get("page"))
    more = {
        "page": shown,
        "rows": list(_rows(list(shown), _ticked(request))),
        # So that "all" is nobody who has come since the page was read.
        "up_to": listed.values_list("pk", flat=True).first(),
        "refusal": refusal,
        "reason_length": REASON_LENGTH,
    }
    return admin_page(request, template, context | more)


def _rows(people: list[Person], ticked: set[int]) -> Iterator[_Row]:
    expelled = expelled_among([person.pk for person in people])
    for person in people:
        yield _Row(person, person_name(person), person.pk in expelled, person.pk in ticked)


def _ticked(request: HttpRequest) -> set[int]:
    return set(filter(None, map(number_in, request.POST.getlist("person"))))


def _act(request: HttpRequest, people: QuerySet[Person]) -> str:
    """Returns what was done, in words."""
    admin, reason = require_visitor(request), request.POST.get("reason", "")
    verb, *whom = posted_action(request)
    if whom == ["all"]:
        people = people.filter(pk__lte=number_in(request.POST.get("up_to", "")) or 0)
    elif ticked := _ticked(request):
        people = people.filter(pk__in=ticked)
    else:
        raise Invalid(_("Tick at least one person."))
    ids = list(people.values_list("pk", flat=True))
    match verb:
        case "expel":
            count = expulsions.expel(admin, reason, ids)
            told = ngettext("Expelled %(count)d person.", "Expelled %(count)d people.", count)
        case "let-back":
            count = expulsions.let_back(admin, reason, ids)
            told = ngettext("%(count)d person is back in.", "%(count)d people are back in.", count)
        case "keep":
            if _ticked(request):
                raise Invalid(_("Some people are ticked. Expel them or untick them first."))
            count = expulsions.keep(admin, ids)
            told = ngettext("%(count)d person stays.", "%(count)d people stay.", count)
        case _:
            raise Invalid(_("That is not something you can do here."))
    return told % {"count": count} if count else _("That was already done, so nothing has changed.")

"""What someone sees who is not admitted: the page of a link, or the shut door."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import escape_leading_slashes
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from icehouse.admissions import links
from icehouse.admissions.models import Link
from icehouse.guards.access import ungated
from icehouse.lib.refusals import Forbidden, Refusal
from icehouse.people.guests import visitor
from icehouse.people.models import Sanction
from icehouse.people.submissions import submit_once
from icehouse.tables.views.naming import named_visitor, offered_name


@ungated
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def enter(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST admits, because chat apps open every link they are given."""
    if visitor(request) or not settings.IS_INVITED:
        return redirect("/")
    expulsion: Sanction | None = getattr(request, "expulsion", None)
    try:
        link = links.find(secret)
        if expulsion:
            links.require_later(link, expulsion)
        return _enter(request, link, expulsion)
    except Forbidden as refusal:
        return shut_door(request, refusal, is_dead_link=True)


def _enter(request: HttpRequest, link: Link, expulsion: Sanction | None) -> HttpResponse:
    taken = list(link.admissions.values_list("person__name", flat=True))
    context: dict[str, object] = {
        "name": offered_name(request, taken),
        "returning": expulsion and expulsion.person,
    }
    if request.method != "POST":
        return render(request, "admissions/enter.html", context)
    if expulsion:
        links.readmit(link, expulsion.person)
        return redirect("/")
    request.admit = partial(links.admit, link)  # type: ignore[attr-defined]
    try:
        named_visitor(request, taken)
    except Forbidden:
        raise
    except Refusal as refusal:
        context["refusal"] = refusal
        return render(request, "admissions/enter.html", context, status=refusal.status)
    return redirect("/")


def shut_door(
    request: HttpRequest, refusal: Refusal, *, is_dead_link: bool = False
) -> HttpResponse:
    """It is the same at every address, so it does not tell what exists."""
    is_admin = request.path.startswith(reverse("admin:index"))
    back = request.get_full_path() if request.method == "GET" and not is_dead_link else "/"
    context = {
        "refusal": refusal,
        "is_dead_link": is_dead_link,
        "sign_in": reverse("admin:login" if is_admin else "accounts:sign_in"),
        "next": escape_leading_slashes(back),
    }
    return render(request, "admissions/shut.html", context, status=refusal.status)

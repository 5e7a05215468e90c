"""The page of a person's messages from the admins."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from icehouse.lib.text import number_in
from icehouse.notices import memo_words, memos
from icehouse.people.guests import require_visitor


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def memos_page(request: HttpRequest) -> HttpResponse:
    person = require_visitor(request)
    if request.method == "POST":
        memos.acknowledge(person, number_in(request.POST.get("warning", "")) or 0)
        messages.success(request, _("Thank you."))
        return redirect(_way_back(request.POST.get("back", "")) or request.path)
    latest = memo_words.latest(person)
    context: dict[str, object] = {
        "warnings": memos.warnings_of(person),
        "told": list(memo_words.in_words(latest)),
    }
    context["back"] = _way_back(request.headers.get("Referer", ""))
    if request.method == "GET":
        memos.mark_read(person, latest)
    return render(request, "notices/memos.html", context)


def _way_back(address: str) -> str:
    """To the invite, table or club that its reader came from. Other addresses may only act."""
    with suppress(Resolver404, ValueError):
        path = urlsplit(address).path
        if path.isprintable() and resolve(path).app_name in ("tables", "clubs"):
            return path
    return ""

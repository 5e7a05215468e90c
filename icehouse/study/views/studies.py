"""Making a study, joining one, and looking after it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from icehouse.guards import limits
from icehouse.lib.actions import posted_action
from icehouse.lib.refusals import Invalid
from icehouse.people.guests import require_visitor, visitor_or_guest
from icehouse.people.names import friendly_name
from icehouse.people.submissions import submit_once
from icehouse.study.queries import turned
from icehouse.study.studies import services
from icehouse.study.studies.reading import editor_of, find_study, read_study
from icehouse.study.visits import read_visit


@require_POST
@submit_once
def save(request: HttpRequest, key: str) -> HttpResponse:
    """Its query is a board's, with the game that it is `from`."""
    visit = read_visit(request, key=key)
    if visit.reading:
        return redirect(visit.reading.study)
    limits.STUDIES.spend_for(request)
    study = services.create(visitor_or_guest(request), visit.analysis)
    messages.success(request, _("Saved. This study is listed under My games."))
    return redirect(study.get_absolute_url() + turned(visit.analysis.facing))


@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def join(request: HttpRequest, source_id: str, secret: str) -> HttpResponse:
    """The link for writing. It asks first, since a chat app opens links too."""
    study = find_study(source_id)
    if editor_of(study, request.user.pk):
        return redirect(study)
    services.require_invite(study, secret)
    if request.method == "POST":
        services.join(study, visitor_or_guest(request, request.POST.get("name", "")), secret)
        return redirect(study)
    reading = read_study(study)
    context = {"study": study, "title": reading.title, "scene": reading.analysis.position.scene()}
    context["name"] = friendly_name()
    return render(request, "study/join.html", context)


@require_POST
@submit_once
def manage(request: HttpRequest, source_id: str) -> HttpResponse:
    study, person = find_study(source_id), require_visitor(request)
    match posted_action(request):
        case ["rename"]:
            services.rename(study.id, person, request.POST.get("title", ""))
        case ["link", int(number)]:
            services.replace_link(study, person, number)
            messages.success(
                request, _("The link for writing is new. The old one no longer works.")
            )
        case ["leave"]:
            services.leave(study, person)
            return redirect("lobby:mine")
        case ["delete"]:
            services.delete(study, person)
            messages.success(request, _("The study is deleted."))
            return redirect("lobby:mine")
        case _:
            raise Invalid(_("That is not something you can do here."))
    return redirect(study)

"""Where a study meets its table and the admins: going over a game, featuring, and reporting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from icehouse.cases.models import Quote
from icehouse.cases.services import Subject
from icehouse.cases.views import report_page
from icehouse.guards import limits
from icehouse.lib.actions import posted_action
from icehouse.people.guests import require_visitor
from icehouse.people.submissions import submit_once
from icehouse.study.studies import featuring, together
from icehouse.study.studies.passages import passages
from icehouse.study.studies.reading import editor_of, find_study, read_study
from icehouse.tables.selectors import find_table


@require_POST
def go_over(request: HttpRequest, table_id: str) -> HttpResponse:
    table, person = find_table(table_id), require_visitor(request)
    limits.STUDIES.spend_for(request)
    return redirect(together.open_study(table, person))


@require_POST
def feature(request: HttpRequest, source_id: str) -> HttpResponse:
    study, is_featured = find_study(source_id), posted_action(request) == ["feature"]
    featuring.feature(study, require_visitor(request), is_featured=is_featured)
    if is_featured:
        messages.success(request, _("The table’s spectators are now offered this study."))
    else:
        messages.success(request, _("This study is no longer featured."))
    return redirect(study)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def report(request: HttpRequest, source_id: str) -> HttpResponse:
    """The case keeps the study's words as this reader sees them."""
    study = find_study(source_id)
    reading = read_study(study, as_editor=bool(editor_of(study, request.user.pk)))
    subject = Subject(study.owner_id, study.table_id, study_id=study.id)
    quotes = (Quote(author=each.author, ply=each.ply, text=each.text) for each in passages(reading))
    title, back = _("Report this study"), study.get_absolute_url()
    return report_page(request, subject, title, reading.title, back, quotes)

"""Taking a record away: a game's, a study's or that of a board of one's own."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from icehouse.guards.reading import spend_on_reading
from icehouse.lib import downloads
from icehouse.lib.site_address import site_url
from icehouse.study.analysis import Analysis
from icehouse.study.presenters.records import record_text
from icehouse.study.studies.reading import Reading
from icehouse.study.visits import read_visit


@require_safe
def download(request: HttpRequest, source_id: str) -> HttpResponse:
    visit = read_visit(request, source_id)
    return record_of(request, visit.analysis, visit.reading)


def record_of(request: HttpRequest, analysis: Analysis, reading: Reading | None) -> HttpResponse:
    source = analysis.source
    if analysis.tree is not source.tree:
        spend_on_reading(request, moves=len(analysis.tree.line()))
    text = record_text(analysis, site_url(request), reading.title if reading else "")
    name = "-".join(filter(None, [source.record.start.game.key, analysis.study_id or source.id]))
    return downloads.download(text, "text/plain", f"{name}.ice")

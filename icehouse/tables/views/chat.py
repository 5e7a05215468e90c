"""The earlier pages of a table's chat."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from icehouse.tables.presenters.chat import chat_page
from icehouse.tables.presenters.labels import page_title
from icehouse.tables.selectors import find_table
from icehouse.tables.visibility import Viewer


@never_cache
@require_safe
def earlier(request: HttpRequest, table_id: str, before: int) -> HttpResponse:
    table = find_table(table_id)
    page = chat_page(table, Viewer.of(table, request.user.pk), before)
    context = {"table": table, "title": page_title(table), "page": page}
    return render(request, "tables/earlier_chat.html", context)

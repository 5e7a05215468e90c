"""What a table's script fetches, beside its socket."""

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from icehouse.lib.refusals import Missing
from icehouse.tables.presenters.extras import extras
from icehouse.tables.presenters.past import past_moment
from icehouse.tables.presenters.updates import Updates
from icehouse.tables.selectors import find_table, read_turns, uptime
from icehouse.tables.visibility import Viewer


@never_cache
@require_safe
def state(request: HttpRequest, table_id: str) -> JsonResponse:
    """What the socket would say first, for a network that lets no socket through."""
    table = find_table(table_id)
    message = Updates(Viewer.of(table, request.user.pk)).snapshot(table, uptime().now)
    message["regions"] |= extras(table, request.user.pk)
    return JsonResponse(message)


@never_cache
@require_safe
def moment(request: HttpRequest, table_id: str, ply: int) -> JsonResponse:
    table = find_table(table_id)
    if ply > table.ply:
        raise Missing(_("The game has not come that far."))
    return JsonResponse(
        past_moment(table, read_turns(table), ply, whole_round="round" in request.GET)
    )

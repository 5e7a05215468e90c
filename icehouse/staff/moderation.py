"""An admin's acts on a table, and on a line of any chat."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from icehouse.lib.text import number_in
from icehouse.staff import chat
from icehouse.staff.deeds import Deed, ask
from icehouse.tables.selectors import find_table
from icehouse.tables.services import moderation


def moderate(
    request: HttpRequest, table_id: str, action: str, subject: int | None = None
) -> HttpResponse:
    """Act on a table, or on its `subject`, which is a chat line's number."""
    table, act = find_table(table_id), None
    if subject is not None:
        act = on_line(request, chat.TABLES, table.id, action, str(subject))
    elif action == "abort":
        act = Deed(
            _("Abort the table"),
            _("The game ends at once, with no result. This cannot be undone."),
            partial(moderation.abort_table, table.id),
        )
    if act is None:
        raise Http404
    return ask(request, act, reverse("admin:tables_table_change", args=[table.id]), table.id)


def on_line(
    request: HttpRequest, chats: chat.Chats, place_id: str, action: str, asked: str
) -> Deed | None:
    """The act that hides or shows the line of the number asked, if that place has one."""
    number = number_in(asked) or 0
    if action not in ("hide", "show") or not (line := chats.find(request, place_id, number)):
        return None
    if is_hiding := action == "hide":
        title, effect = _("Hide a chat line by %(name)s"), _("Only admins see it from now on.")
    else:
        title, effect = _("Show a chat line by %(name)s again"), _("It returns to its chat.")
    service = partial(chats.hide, place_id, number=number, hidden=is_hiding)
    return Deed(title % {"name": line.author}, effect, service, quote=line.text)

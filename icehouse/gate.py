"""The gate of an invited site, for every page, picture and route.

A view is shut unless it is `ungated`. Every socket asks the same in `live/sockets.py`.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import MiddlewareNotUsed
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from pydantic_core import from_json

from icehouse.admissions import links, members_invites
from icehouse.admissions.members_invites import Admit
from icehouse.admissions.views import shut_door
from icehouse.api import errors, tokens
from icehouse.guards.access import is_ungated
from icehouse.guards.links import FOR_PROGRAMS
from icehouse.guards.views import refused, wants_json
from icehouse.lib.refusals import Refusal, Unidentified
from icehouse.people import admission
from icehouse.people.guests import visitor
from icehouse.people.submissions import is_duplicate

_MEMBERS_INVITES: dict[str, Any] = {
    "tables:invite": members_invites.to_table,
    "clubs:join": members_invites.to_club,
    "clubs:enter": members_invites.to_event,
}


class GateMiddleware(MiddlewareMixin):
    """It gives a request `is_shut_out`, the `expulsion` that is why, and `admit` for an invite."""

    def __init__(self, get_response: Any) -> None:
        if not settings.IS_INVITED:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_request(self, request: Any) -> HttpResponse | None:
        """Here, so that even the page of an error knows who is outside."""
        request.is_shut_out, request.expulsion = True, None
        try:
            known = [visitor(request), tokens.owner(request.headers.get("Authorization", ""))]
            found = (admission.expulsion_of(person) for person in known if person)
            request.expulsion = next(filter(None, found), None)
        except DatabaseError as error:
            if not _is_for_programs(request):
                raise
            return errors.explain(request, error)
        if request.expulsion:
            request.user = AnonymousUser()
        request.is_shut_out = bool(request.expulsion or not any(known))
        return None

    def process_view(
        self, request: Any, view: object, _arguments: object, parts: dict[str, str]
    ) -> HttpResponse | None:
        if is_ungated(view, request, parts):
            return None
        try:
            _require_way_in(request, parts)
        except Refusal as refusal:
            response = _turn_away(request, refusal)
            add_never_cache_headers(response)
            return response
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        patch_cache_control(response, private=True)  # Or a proxy could show a stranger its copy.
        return response


def _require_way_in(request: Any, parts: dict[str, str]) -> None:
    if request.expulsion:
        raise admission.expelled()
    if _is_for_programs(request):
        request.admit = _programs_invite(request, parts)
        if request.is_shut_out and not request.admit:
            raise Unidentified(_("This site is by invitation, so this needs a valid token."))
    elif request.is_shut_out:
        if not (find := _MEMBERS_INVITES.get(request.resolver_match.view_name)):
            raise admission.not_admitted()
        request.admit = find(**parts)
        # A first press may have taken the last seat, and lost its answer.
        if not (request.admit or is_duplicate(request)):
            raise admission.not_admitted()


def _programs_invite(request: Any, parts: dict[str, str]) -> Admit | None:
    match request.method, request.resolver_match.view_name:
        case "POST", "api:make_person" if secret := _posted_invite(request):
            return partial(links.admit, links.find(secret))
        case "POST", "api:take_seat" if secret := _posted_invite(request):
            return members_invites.to_table(parts["table_id"], secret)
    return None


def _posted_invite(request: HttpRequest) -> str:
    with suppress(ValueError):
        match from_json(request.body[: settings.SOCKET_MESSAGE_BYTES].decode("utf-8-sig")):
            case {"invite": str(secret)}:
                return secret
    return ""


def _turn_away(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if _is_for_programs(request):
        return errors.explain(request, refusal)
    return refused(request, refusal) if wants_json(request) else shut_door(request, refusal)


def _is_for_programs(request: HttpRequest) -> bool:
    return bool(FOR_PROGRAMS.match(request.path))

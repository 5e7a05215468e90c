"""The two kinds of token, as routes ask for them."""

from django.http import HttpRequest
from ninja.security.http import HttpAuthBase

from icehouse.api import tokens
from icehouse.people.models import Person


class SeatToken(HttpAuthBase):
    """Takes the token of a seat at the route's table, or its player's personal one."""

    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> int | None:
        assert request.resolver_match
        table_id = request.resolver_match.kwargs["table_id"]
        player = tokens.holder(table_id, request.headers.get("Authorization", ""))
        return player.person.pk if player else None


class PersonalToken(HttpAuthBase):
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Person:
        return require_owner(request.headers.get("Authorization", "")).person


class PlayersRequest(HttpRequest):
    """A request that `SeatToken` has let through."""

    auth: int


class PersonsRequest(HttpRequest):
    """A request that `PersonalToken` has let through."""

    auth: Person


def require_owner(authorization: str) -> tokens.Player:
    return tokens.require_personal(tokens.personal(authorization))


def known_player(request: HttpRequest) -> tokens.Player | None:
    """For a route at which a personal token is optional. A seat's token counts as none."""
    return tokens.personal(request.headers.get("Authorization", ""))


def caller(request: HttpRequest) -> Person | None:
    known = known_player(request)
    return known.person if known else None


seat_token, personal_token = SeatToken(), PersonalToken()

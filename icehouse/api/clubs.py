"""The routes about clubs and events. The docstrings here are the published reference."""

from typing import Any, cast

from ninja import Router, Status

from icehouse.api import clubs_schema as schema
from icehouse.api.answers import PERSONAL, answers
from icehouse.api.auth import PersonsRequest, personal_token
from icehouse.clubs import limits
from icehouse.clubs.models import Event
from icehouse.clubs.presenters.event import entrant_names
from icehouse.clubs.selectors import Field, find_event, role_in
from icehouse.clubs.services import clubs, entries, events
from icehouse.guards.limits import COMMANDS
from icehouse.lib.site_address import site_url

router = Router(auth=personal_token)

_TOO_FAST = {429: "You are asking too fast. The error says how long to wait."}
_INSIDE = (
    PERSONAL | _TOO_FAST | {404: "There is none, or the club is private and you are no member."}
)
_ORGANISERS = {403: "You are not one of the club's organisers."}


@router.post(
    "clubs",
    operation_id="make_club",
    summary="Make a club",
    **answers(
        201,
        schema.ClubMade,
        PERSONAL
        | _TOO_FAST
        | {
            403: "An admin has blocked you.",
            409: "You organise 20 clubs already.",
            422: "The name is too long or invisible.",
        },
    ),
)
def make_club(request: PersonsRequest, body: schema.NewClub) -> Status[schema.ClubMade]:
    """It is private, and you are its organiser."""
    limits.MAKING.spend(request.auth.pk)
    club, site = clubs.make_club(request.auth, body.name), site_url(request)
    links = {"url": site + club.get_absolute_url(), "invite_url": site + club.invite_path}
    return Status(201, cast(Any, {"id": club.id, "invite": club.invite, **links}))


@router.post(
    "clubs/{club_id}/members",
    operation_id="join_club",
    summary="Join a club",
    **answers(
        201,
        schema.Joined,
        _INSIDE
        | {
            403: "The invite is not the public club's, or you were removed or blocked.",
            409: "The club is full.",
            422: "A field is wrong. The error names it.",
        },
    ),
)
def join_club(
    request: PersonsRequest, club_id: str, body: schema.NewMember
) -> Status[schema.Joined]:
    """Joining again changes nothing."""
    COMMANDS.spend(request.auth.pk)
    club = clubs.join(club_id, request.auth, body.invite)
    return Status(201, {"id": club.id, "url": site_url(request) + club.get_absolute_url()})


@router.post(
    "clubs/{club_id}/events",
    operation_id="make_event",
    summary="Make an event",
    **answers(
        201,
        schema.EventMade,
        _INSIDE
        | _ORGANISERS
        | {409: "The club has 20 unfinished events.", 422: "A field is wrong. The error names it."},
    ),
)
def make_event(
    request: PersonsRequest, club_id: str, body: schema.NewEvent
) -> Status[schema.EventMade]:
    """You are not entered in it by this."""
    limits.MAKING.spend(request.auth.pk)
    event, site = events.make_event(club_id, request.auth, body.programme()), site_url(request)
    url, invite_url = site + event.get_absolute_url(), site + event.invite_path
    return Status(201, {"id": event.id, "url": url, "invite_url": invite_url})


@router.post(
    "events/{event_id}/entrants",
    operation_id="enter_event",
    summary="Enter an event",
    **answers(
        201,
        schema.EventState,
        _INSIDE
        | {
            403: "You are no member, are blocked, or were withdrawn from it by an organiser.",
            409: "It is full, or has started.",
        },
    ),
)
def enter_event(request: PersonsRequest, event_id: str) -> Status[schema.EventState]:
    """A Swiss can be entered late. If you were paused or withdrew yourself, you play again."""
    COMMANDS.spend(request.auth.pk)
    return Status(201, _state(entries.enter(event_id, request.auth)))


@router.post(
    "events/{event_id}/start",
    operation_id="start_event",
    summary="Start an event",
    **answers(200, schema.EventState, _INSIDE | _ORGANISERS | {409: "It has under two entrants."}),
)
def start_event(request: PersonsRequest, event_id: str) -> schema.EventState:
    """Its tables have their players seated, and are playing. Starting again changes nothing.

    While an admin has paused new live games, a live event stays at round 0, and then goes on.
    """
    COMMANDS.spend(request.auth.pk)
    events.start(event_id, request.auth)
    return _state(find_event(event_id))


@router.get(
    "events/{event_id}",
    operation_id="read_event",
    summary="Read an event",
    **answers(200, schema.EventState, PERSONAL | {404: _INSIDE[404]}),
)
def read_event(request: PersonsRequest, event_id: str) -> schema.EventState:
    """Its tables so far, and its standings."""
    event = find_event(event_id)
    role_in(event.club, request.auth.pk)
    return _state(event)


def _state(event: Event) -> schema.EventState:
    field = Field(event)
    names = entrant_names(field, for_programs=True)
    people = {pk: each.person for pk, each in field.entrants.items()}
    return {
        "id": event.id,
        "name": event.name,
        "status": cast(Any, event.status),
        "round": event.round,
        "rounds": event.rounds,
        "most_rounds": field.most_rounds(),
        "ended_early": cast(Any, event.early_end or None),
        "tables": [{"id": p.table_id, "round": p.round} for p in field.pairings if p.table_id],
        "standings": [
            {
                "person": person.public_id
                if (person := people[each.entrant]) and person.is_active
                else None,
                "name": names[each.entrant],
                "rank": each.rank,
                "points": each.points,
            }
            for each in field.standings
        ],
    }

"""An event's page, its invite, its wall, and the page of one of its games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from icehouse.clubs.models import Entrant, Part, Stage
from icehouse.clubs.presenters.acts import SCORES
from icehouse.clubs.presenters.event import (
    Reading,
    draw_event,
    draw_wall,
    entrant_names,
    event_terms,
)
from icehouse.clubs.presenters.excerpt import Excerpt
from icehouse.clubs.presenters.standings import ROWS_A_PAGE, game_line
from icehouse.clubs.selectors import Field, Role, find_event, names_in, part_in, require, role_in
from icehouse.clubs.services import entries, events
from icehouse.clubs.views.shut_out import dead_invite, telling_why
from icehouse.guards import limits
from icehouse.lib.actions import Action, posted_action
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Invalid, Refusal
from icehouse.lib.site_address import site_url
from icehouse.live.panels import Reader
from icehouse.live.tiles import tile
from icehouse.people.guests import require_visitor
from icehouse.people.models import Person
from icehouse.people.submissions import submit_once
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.views.naming import named_visitor, offered_name

_CORRECTABLE_A_PAGE = 100


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@telling_why
def event_page(request: HttpRequest, event_id: str) -> HttpResponse:
    if request.method != "POST":
        return _page(request, event_id)
    try:
        _act(request, event_id)
    except Refusal as refusal:
        return _page(request, event_id, refusal)
    return redirect(request.path)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
@telling_why
def enter(request: HttpRequest, event_id: str, invite: str) -> HttpResponse:
    """An event's invite. Only a POST enters, because chat apps open every link they are given."""
    event = find_event(event_id)
    members = event.club.members.filter(person=request.user.pk, removed_under=None)
    if (event.status == Stage.OVER or part_in(event, request.user.pk)) and members.exists():
        return redirect(event)
    if refusal := dead_invite(request, event, invite):
        return refusal
    if request.method == "POST":
        person = named_visitor(request, names_in(event.club))
        return redirect(events.join_and_enter(event_id, person, invite))
    context = {
        "club": event.club,
        "event": event,
        "secret": invite,
        "terms": event_terms(event),
        "summary": words(event.start.game.summary),
        "name": offered_name(request, names_in(event.club)),
    }
    return render(request, "clubs/invite.html", context)


@never_cache
@require_safe
@telling_why
def wall(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(event_id)
    role_in(event.club, request.user.pk)
    shown = draw_wall(event).content
    tables = Table.objects.prefetch_related("seats").in_bulk(shown["tables"])
    tiles = [(tables[table_id], tile(tables[table_id])) for table_id in shown["tables"]]
    context = {"event": event, "shown": shown, "tiles": tiles}
    return render(request, "clubs/wall.html", context)


@never_cache
@require_safe
@telling_why
def organise(request: HttpRequest, event_id: str) -> HttpResponse:
    """The organisers' page. It is not live, so nothing moves while a result is corrected."""
    event = find_event(event_id)
    require(Role.ORGANISER, event.club, request.user.pk)
    field = Field(event)
    names = entrant_names(field)
    listed = Excerpt.from_query(request.GET).cut(
        [each for each in reversed(field.pairings) if each.second_id],
        "games",
        _CORRECTABLE_A_PAGE if len(names) > ROWS_A_PAGE else None,
    )
    games = [game_line(each, names) | {"stop": f"stop:{each.pk}"} for each in listed["page"]]
    exclusions = event.exclusions.select_related("person").order_by("pk")
    excluded, entered = {each.person_id for each in exclusions}, event.entrants.values("person")
    shown = {each.person_id: names[pk] for pk, each in field.entrants.items()}
    context = {
        "event": event,
        "games": games,
        "listed": listed,
        "entrants": [
            (each, names[pk], _withdrawal(each))
            for pk, each in field.entrants.items()
            if not each.replaced_by_id and each.person_id not in excluded
        ],
        "excluded": [
            (each.pk, shown.get(each.person_id) or person_name(each.person))
            for each in (
                exclusions if event.takes_entries else exclusions.filter(person__in=entered)
            )
        ],
        "scores": SCORES,
    }
    return render(request, "clubs/organise.html", context)


def _withdrawal(entrant: Entrant) -> str:
    """The action that puts an entrant out. Someone who withdrew themselves could come back."""
    is_gone = entrant.part == Part.WITHDRAWN and not (entrant.person and entrant.person.is_active)
    return "" if is_gone else f"withdraw:{entrant.pk}"


def _act(request: HttpRequest, event_id: str) -> None:
    person = require_visitor(request)
    limits.COMMANDS.spend(person.pk)
    match posted_action(request):
        case ["enter"]:
            entries.enter(event_id, person)
        case ["withdraw"]:
            entries.withdraw(event_id, person)
        case action:
            _organise(event_id, person, action)


def _organise(event_id: str, person: Person, action: Action) -> None:
    match action:
        case ["withdraw", int(entrant_id)]:
            events.withdraw(event_id, person, entrant_id)
        case ["readmit", int(exclusion_id)]:
            events.readmit(event_id, person, exclusion_id)
        case ["start"]:
            events.start(event_id, person)
        case ["finish"]:
            events.finish(event_id, person)
        case [("pause" | "resume") as verb]:
            events.pause(event_id, person, verb == "pause")
        case ["bot", str(level), int(seen)]:
            events.add_bot(event_id, person, level, seen)
        case ["stop", int(pairing_id)]:
            events.stop_game(event_id, person, pairing_id)
        case ["correct", int(pairing_id), str(verdict)]:
            events.correct(event_id, person, pairing_id, verdict)
        case _:
            raise Invalid(_("That is not something you can do here."))


def _page(request: HttpRequest, event_id: str, refusal: Refusal | None = None) -> HttpResponse:
    event = find_event(event_id)
    role = role_in(event.club, request.user.pk)
    excerpt, reader = Excerpt.from_query(request.GET), Reader(request.user.pk, site_url(request))
    drawing = draw_event(Reading(event_id), excerpt, reader, role, part_in(event, request.user.pk))
    context = {"event": event, "excerpt": excerpt, "shown": drawing.content, "refusal": refusal}
    return render(request, "clubs/event.html", context, status=refusal.status if refusal else 200)

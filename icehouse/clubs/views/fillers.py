"""What clubs add to other packages' pages."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from icehouse.clubs.models import Club, Event, Member, Pairing, Stage
from icehouse.clubs.presenters.event import event_status
from icehouse.tables.models import Table


def own_clubs(request: HttpRequest) -> str:
    if not request.user.pk:
        return ""
    mine = Member.objects.current().filter(person=request.user.pk).values("club")
    clubs = Club.objects.filter(pk__in=mine, is_closed=False).order_by("-created_at")
    going = Event.objects.filter(club__in=clubs).exclude(status=Stage.OVER).order_by("created_at")
    latest = {event.club_id: (event, event_status(event)) for event in going}
    rows = [(club, *latest.get(club.id, (None, ""))) for club in clubs]
    return render_to_string("clubs/own.html", {"clubs": rows})


def game_night(request: HttpRequest) -> str:
    return render_to_string("clubs/game_night.html")


def event_link(request: HttpRequest, table: Table) -> str:
    return _about(request, table, "clubs/event_link.html")


def way_back(request: HttpRequest, table: Table) -> str:
    return _about(request, table, "clubs/way_back.html")


def _about(request: HttpRequest, table: Table, template: str) -> str:
    """A private club's event is named only to its members."""
    pairings = Pairing.objects.filter(table=table).select_related("event__club")
    if not table.is_assigned or not (pairing := pairings.first()):
        return ""
    club = pairing.event.club
    members = Member.objects.current().filter(club=club, person=request.user.pk)
    if club.is_closed or not (club.is_public or members.exists()):
        return ""
    returns = bool(table.seat_of(request.user.pk)) and not table.is_slow
    return render_to_string(template, {"pairing": pairing, "returns": returns})

"""The admin's review of clubs: their members, events, chat and log, and acts on them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from icehouse.clubs.models import Act, Club, ClubLine
from icehouse.clubs.presenters.acts import told
from icehouse.clubs.presenters.event import event_status
from icehouse.clubs.selectors import members_of
from icehouse.clubs.services import moderation
from icehouse.lib.text import number_in
from icehouse.staff import chat
from icehouse.staff.access import may_moderate
from icehouse.staff.moderation import Deed, RenameForm, ask, dismissing, hiding
from icehouse.staff.pages import admin_page, table_rows
from icehouse.staff.read_only import ReadOnlyAdmin
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import person_name

_ACTS_SHOWN = 200


def reported_clubs() -> QuerySet[Club]:
    return Club.objects.filter(pk__in=ClubLine.objects.filter(is_reported=True).values("club"))


class ClubAdmin(ReadOnlyAdmin):
    list_display = ["name", "size", "is_public", "is_closed", "is_reported", "created_at"]
    list_display_links = ["name"]
    list_filter = ["is_public", "is_closed"]
    search_fields = ["name", "=id"]
    ordering = ["-created_at"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            *super().get_urls(),
            path("<slug:club_id>/change/", view(self._page), name="clubs_club_change"),
            path("<slug:club_id>/<slug:action>/", view(_moderate), name="clubs_club_moderate"),
            path(
                "<slug:club_id>/<slug:action>/<slug:subject>/",
                view(_moderate),
                name="clubs_club_moderate",
            ),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        reports = ClubLine.objects.filter(club=OuterRef("pk"), is_reported=True)
        size = Count("members", filter=Q(members__removed_under=None))
        return Club.objects.annotate(size=size, has_reports=Exists(reports))

    @admin.display(description=gettext_lazy("Members"), ordering="size")
    def size(self, club: Any) -> int:
        return int(club.size)

    @admin.display(description=gettext_lazy("reported chat"), ordering="has_reports", boolean=True)
    def is_reported(self, club: Any) -> bool:
        return bool(club.has_reports)

    def _page(self, request: HttpRequest, club_id: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        club = get_object_or_404(Club, pk=club_id)
        related = ("person", "subject", "pairing__first__person", "pairing__second__person")
        acts = club.acts.select_related("event", *related).order_by("-pk")[:_ACTS_SHOWN]
        context = {
            "title": club.name,
            "club": club,
            "may_act": may_moderate(request.user),
            "members": members_of(club),
            "events": [(e, event_status(e)) for e in club.events.order_by("-created_at")],
            "tables": table_rows(Table.objects.filter(pk__in=club.games.values("table"))),
            **chat.club_chat(request, club),
            "has_reports": club.lines.filter(is_reported=True).exists(),
            "acts": [(act, _told(act)) for act in acts],
        }
        return admin_page(request, "staff/club.html", context)


def _told(act: Act) -> str:
    """An act in words. An admin's is signed with their username."""
    pairing = act.pairing
    names = (
        {each.pk: str(each) for each in (pairing.first, pairing.second) if each} if pairing else {}
    )
    return told(act, names, act.person.username if act.reason else "")


def _moderate(request: HttpRequest, club_id: str, action: str, subject: str = "") -> HttpResponse:
    if not may_moderate(request.user):
        raise PermissionDenied
    club = get_object_or_404(Club, pk=club_id)
    deed = _on_part(request, club, action, subject) if subject else _on_club(club).get(action)
    if deed is None:
        raise Http404
    back = reverse("admin:clubs_club_change", args=[club.id])
    return ask(request, deed, back, club.name, partial(deed.service, club.id, request.user))


def _on_club(club: Club) -> dict[str, Deed]:
    return {
        "rename": _renaming(club.name, moderation.rename),
        "close": Deed(
            _("Close the club"),
            _("Nobody can open it any more, and its events start no further round."),
            moderation.close,
        ),
        "reopen": Deed(
            _("Reopen the club"),
            _("Its members can open it again."),
            partial(moderation.close, closed=False),
        ),
        "dismiss": dismissing(chat.CLUBS),
    }


def _on_part(request: HttpRequest, club: Club, action: str, subject: str) -> Deed | None:
    if action == "rename":
        event = get_object_or_404(club.events, pk=subject)
        return _renaming(event.name, partial(moderation.rename, event_id=event.id))
    if action == "hide":
        return hiding(request, chat.CLUBS, club.id, subject)
    if action == "remove":
        member = get_object_or_404(club.members, pk=number_in(subject))
        return Deed(
            _("Remove %(name)s") % {"name": person_name(member.person)},
            _("They leave the club and its events, and this invite no longer admits them."),
            partial(moderation.remove, member_id=member.pk),
        )
    return None


def _renaming(name: str, service: Callable[..., bool]) -> Deed:
    effect = _("Everyone sees the new name. The log keeps the old one.")
    return Deed(_("Rename %(name)s") % {"name": name}, effect, service, RenameForm)

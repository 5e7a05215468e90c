"""Tells an open page what has happened to its reader."""

from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from icehouse.accounts.partings import partings_of
from icehouse.clubs import partings as clubs
from icehouse.clubs.selectors import find_club, find_event
from icehouse.lib.refusals import Missing
from icehouse.lib.topics import person_topic, profile_topic, table_topic
from icehouse.live.panels import Drawing, OwnPanel, Panel, Reader
from icehouse.people.sign_outs import Reason
from icehouse.tables.presenters import partings as tables
from icehouse.tables.selectors import find_table


@dataclass(frozen=True)
class SignedOut(Panel):
    """Its key is the page's table, if any. A socket that is signed out comes back with a reason."""

    is_public = True

    reason: Reason | None

    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        return cls(key, reader.signed_out)

    def draw(self) -> Drawing:
        if not self.reason:
            # By the socket, since the page may date from before the site was invited.
            script = {"script": static("js/site/shut-out.js")} if settings.IS_INVITED else {}
            return Drawing({"why": "", **script}, [])
        is_id = self.key.isascii() and self.key.isalnum()
        table = reverse("tables:table", args=[self.key]) if is_id else ""
        context = {"reason": self.reason, "next": table, "is_live": True}
        return Drawing({"why": render_to_string("accounts/signed_out.html", context)}, [])


class Partings(OwnPanel):
    """What its reader has been put out of. Its key is the `place` of `partings_of`."""

    def draw(self) -> Drawing:
        if not self.person_id:
            return Drawing({"partings": ""}, [])
        found = partings_of(self.person_id, self.key)
        html = render_to_string("partings.html", {"partings": found})
        topics = [person_topic(self.person_id), profile_topic(self.person_id)]
        return Drawing({"partings": html.strip()}, topics)


class OpenInvite(OwnPanel):
    """Its key is `table`, `club` or `event`, then an id and the invite's secret, with commas."""

    def draw(self) -> Drawing:
        match self.key.split(","):
            case ["table", table_id, secret]:
                table = find_table(table_id)
                parting = tables.dead_invite(table, self.person_id, secret)
                topics = [] if table.movers else [table_topic(table.id)]
            case ["club", club_id, secret]:
                club = find_club(club_id)
                parting = clubs.dead_invite(club, self.person_id, secret)
                topics = [club.settings_topic]
            case ["event", event_id, secret]:
                event = find_event(event_id)
                parting = clubs.dead_invite(event, self.person_id, secret)
                topics = [event.topic, event.club.settings_topic]
            case _:
                raise Missing(_("This invite does not work"))
        html = parting and render_to_string("accounts/dead_invite.html", {"parting": parting})
        return Drawing({"dead": html or ""}, topics)

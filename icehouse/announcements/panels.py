"""Brings announcements to the pages that are open, and takes them away."""

from django.template.loader import render_to_string
from django.templatetags.static import static

from icehouse.announcements.models import TOPIC
from icehouse.announcements.selectors import in_force
from icehouse.live.panels import Drawing, Panel


class Announcements(Panel):
    """Its key lists those that the page's browser had dismissed, with commas.

    Their script comes with them, so that a page with none loads nothing for them.
    """

    is_public = True

    def draw(self) -> Drawing:
        if not (shown := [each for each in in_force() if each.key not in self.key.split(",")]):
            return Drawing({"announcements": ""}, [TOPIC])
        html = render_to_string("announcements/list.html", {"shown": shown, "is_news": True})
        content = {"announcements": html, "script": static("js/announcements/main.js")}
        return Drawing(content, [TOPIC])

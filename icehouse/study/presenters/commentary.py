"""A featured commentary as an event's wall shows it: what its presenter shows to any reader."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.recaps import last_recap
from icehouse.board import diagram
from icehouse.lib.topics import seats_topic
from icehouse.live.panels import Drawing, Panel
from icehouse.study.analysis import Analysis
from icehouse.study.models import Study
from icehouse.study.presenters.outline import MARK_NAMES
from icehouse.study.studies.featuring import featured_id
from icehouse.study.studies.reading import DELAY, Reading, read_study

#: More could not be read across a room.
_LONGEST_COMMENT = 240


class Commentary(Panel):
    """Its key is a table's id. A wall follows it only while that table is featured and enlarged."""

    is_public = True

    def draw(self) -> Drawing:
        topics = [seats_topic(self.key)]
        study = Study.objects.filter(pk=featured_id(self.key) or "").first()
        # In a slow game the notes wait for the end, and by then its board is small again.
        if not (study and study.table) or study.table.is_slow:
            return Drawing({"commentary": ""}, topics)
        reading = read_study(study)
        return Drawing({"commentary": _shown(reading)}, [*topics, *reading.topics])


def _shown(reading: Reading) -> SafeString:
    analysis = reading.analysis
    node, events = analysis.tree.nodes[analysis.node], last_recap(analysis.record.turns).events
    comments = " ".join(comment.text for comment in node.comments)
    context = {
        "study": reading.study,
        "delay": DELAY if reading.is_late else 0,
        "picture": diagram(analysis.position.scene(), events=events, shapes=node.shapes),
        "place": _place(analysis),
        "mark": _(MARK_NAMES[node.mark]) if node.mark else "",
        "comment": Truncator(comments).chars(_LONGEST_COMMENT),
    }
    return SafeString(render_to_string("study/parts/commentary.html", context))


def _place(analysis: Analysis) -> str:
    if analysis.shared < analysis.ply:
        return _("A variation, not played")
    if not analysis.ply:
        return _("The start of the game")
    return _("After turn %(number)d") % {"number": analysis.ply}

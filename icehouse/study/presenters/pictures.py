"""Diagrams of a turn, drawn from the rules so that they cannot be wrong."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Event
from games.scene import Scene
from icehouse.board import diagram
from icehouse.study.presenters.turns import story


def picture(scene: Scene, events: Sequence[Event], facing: int = 0) -> SafeString:
    """A scene with `events` drawn over it: what comes or goes is a ghost."""
    label = ". ".join(story(events)) or _("Board")
    sketches = (event.sketch for event in events)
    return diagram(scene, *sketches, facing=facing, label=label, preview=True)

"""Positions for a board's script, which shows them without waiting for a page."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import from_json, to_json

from games import Position, Turn
from games.recaps import last_recap
from icehouse.board import encode_events, fragments
from icehouse.study.analysis import Analysis
from icehouse.study.presenters.turns import last_events, narration, story, summary
from icehouse.study.sources import Names, position_at

#: How far back and on a reel reaches.
_REACH = 25
_PIECES = re.compile(r'(?=<)|(?<=",)')

Frame = dict[str, Any]


def frame(node: str, position: Position, played: Sequence[Turn], names: Names) -> Frame:
    return {
        "node": node,
        "fragments": fragments(position.scene(), last_recap(played).events),
        "events": from_json(encode_events(narration(played), names)),
        "status": summary(played, names),
        "story": story(last_events(played), names),
        "awaited": position.awaited,
    }


def reel(analysis: Analysis) -> list[Frame]:
    """Those around the node in view, on its line. Each has the fragments that changed."""
    line = analysis.tree.line(analysis.node)[: analysis.ply + _REACH + 1]
    record = analysis.at(line[-1]).record
    frames, before = [], dict[str, str]()
    for ply in range(max(0, analysis.ply - _REACH), len(line)):
        node = line[ply]
        whole = frame(node, position_at(record, ply), record.turns[:ply], analysis.names(node))
        changed = {key: part for key, part in whole["fragments"].items() if before.get(key) != part}
        frames.append(whole | {"fragments": changed})
        before = whole["fragments"]
    return frames


def in_lines(analysis: Analysis) -> str:
    """The frame in view as JSON, cut into short lines. The next is then a small patch on it."""
    names = analysis.names(analysis.node)
    shown = frame(analysis.node, analysis.position, analysis.record.turns, names)
    return "\n".join(_PIECES.split(to_json(shown).decode()))

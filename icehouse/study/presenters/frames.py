"""Positions for a board's script, which shows them without waiting for a page."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import from_json, to_json

from games import Position, Turn
from games.recaps import last_recap
from icehouse.board import encode_events, fragments
from icehouse.board.drawings import draw_token
from icehouse.board.language import active_language
from icehouse.study.analysis import Analysis
from icehouse.study.presenters.turns import last_events, narration, story, summary
from icehouse.study.sources import Names, position_at

#: How far back and on a reel reaches.
_REACH = 25
_PIECES = re.compile("(?=<)|(?<=`,)|(?<=>)(?=`)")
#: It travels inside other JSON, which would escape each quote again.
_QUOTES = (("\\\\", r"\u005c"), ("'", r"\u0027"), ("`", r"\u0060"), (r"\"", "'"), ('"', "`"))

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
    """The frame in view for a crowd: JSON cut into short lines, so that the next is a small patch.

    `static/js/study/reels.js` reads it.
    """
    start, names = analysis.source.record.start, analysis.names(analysis.node)
    shown = frame(analysis.node, analysis.position, analysis.record.turns, names)
    shown["fragments"]["marks"] = from_json(shown["fragments"]["marks"])
    # A round is too long a story, and its marks tell it. A turn is shown without its words.
    told = [] if start.game.is_narrated else shown["events"]["events"]
    art = shown["events"]["art"] if told else {}
    shown["events"] = {"art": art, "events": [[kind, "", *rest] for kind, _line, *rest in told]}
    # These are only there for later patches to refer to.
    pieces = (
        piece
        for stash in start.scene().stashes
        for stock in stash.stocks
        for piece in stock.pile.pieces
    )
    spare = [draw_token(piece, active_language()) for piece in dict.fromkeys(pieces)]
    text = to_json([spare, shown | {"story": []}]).decode()
    for quote, stand_in in _QUOTES:
        text = text.replace(quote, stand_in)
    return "\n".join(_PIECES.split(text))

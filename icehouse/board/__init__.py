"""Draws scenes, offers menus and applies sketches. It knows no rules and names no game."""

from icehouse.board.display import BoardView, diagram
from icehouse.board.drafts import Draft, order_sketches, pick_name, read_draft
from icehouse.board.drawings import draw_piece
from icehouse.board.encoding import encode_events, encode_menu, encode_sketches
from icehouse.board.names import chip, tell
from icehouse.board.parts import fragments
from icehouse.board.pictures import scene_after

__all__ = [
    "BoardView",
    "Draft",
    "chip",
    "diagram",
    "draw_piece",
    "encode_events",
    "encode_menu",
    "encode_sketches",
    "fragments",
    "order_sketches",
    "pick_name",
    "read_draft",
    "scene_after",
    "tell",
]

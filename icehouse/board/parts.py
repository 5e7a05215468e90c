"""A scene as keyed fragments, so that a live page is sent only those that changed."""

import json
from collections.abc import Iterable

from games.core import Event
from games.scene import Scene, Sketch
from icehouse.board.drawings import draw_pile
from icehouse.board.encoding import encode_sketches
from icehouse.board.language import active_language
from icehouse.board.pictures import Picture
from icehouse.board.stashes import draw_stash
from icehouse.board.zones import zone_names, zone_shapes
from icehouse.lib.i18n import words


def fragments(scene: Scene, events: Iterable[Event] = ()) -> dict[str, str]:
    """What every viewer of one language sees. `events` are those of the last turn.

    The keys are the same throughout a game: each square, `stash:SEAT`, `locked`, `marks`,
    `caption`, `zones` and `zone-names`.
    """
    language = active_language()
    parts = {square: "" for tile in scene.tiles for square in tile.squares}
    for square, pile in scene.piles.items():
        parts[square] = draw_pile(pile, language)
    for stash in scene.stashes:
        parts[f"stash:{stash.seat}"] = draw_stash(stash, language)
    parts["locked"] = " ".join(tile.key for tile in scene.tiles if tile.locked)
    parts["marks"] = encode_sketches([_last_move(scene, events)])
    parts["caption"] = words(scene.caption) if scene.caption else ""
    parts["zones"] = zone_shapes(tuple(scene.tiles), tuple(scene.grounds), None)
    parts["zone-names"] = json.dumps(zone_names(scene.grounds))
    return parts


def _last_move(scene: Scene, events: Iterable[Event]) -> Sketch:
    """Marks where they now lie. Its `turn` has already happened, and is only pointed out."""
    picture = Picture(scene)
    picture.recall(events)
    marks = tuple((square, mark) for square, marks in picture.marks.items() for mark in marks)
    return Sketch(picture.turned, (), marks, tuple(picture.paths), scene.tokens)

"""A scene as keyed fragments, so that a live page is sent only those that changed."""

import json
from collections.abc import Iterable

from games.core import Event
from games.scene import Scene, Sketch
from icehouse.board.drawings import draw_pile
from icehouse.board.encoding import encode_sketches
from icehouse.board.language import active_language
from icehouse.board.pictures import Picture
from icehouse.board.stashes import stash_drawings
from icehouse.board.zones import zone_names, zone_shapes
from icehouse.lib.i18n import words


def fragments(scene: Scene, events: Iterable[Event] = ()) -> dict[str, str]:
    """What every viewer of one language sees. `events` mark the last turn or round.

    The keys are the same throughout a game: each square, `stash:SEAT`, `locked`, `marks`,
    `caption`, `zones` and `zone-names`.
    """
    empty = {square: "" for tile in scene.tiles for square in tile.squares}
    parts = changed_parts(None, scene, events).items()
    return empty | {key: part if isinstance(part, str) else "".join(part) for key, part in parts}


def changed_parts(
    before: Scene | None, scene: Scene, events: Iterable[Event]
) -> dict[str, str | tuple[str, ...]]:
    """The fragments that differ from an earlier scene's: as text, or as drawings to join."""
    language = active_language()
    was = before.piles if before else {}
    parts: dict[str, str | tuple[str, ...]] = {at: "" for at in was if at not in scene.piles}
    for square, pile in scene.piles.items():
        if pile != was.get(square):
            parts[square] = (draw_pile(pile, language),)
    for stash in scene.stashes:
        if not before or stash not in before.stashes:
            parts[f"stash:{stash.seat}"] = stash_drawings(stash, language)
    if not before or scene.tiles != before.tiles:
        parts["locked"] = " ".join(tile.key for tile in scene.tiles if tile.locked)
    if not before or scene.caption != before.caption:
        parts["caption"] = words(scene.caption) if scene.caption else ""
    if not before or scene.grounds != before.grounds:
        parts["zones"] = zone_shapes(tuple(scene.tiles), tuple(scene.grounds), None)
        parts["zone-names"] = json.dumps(zone_names(scene.grounds))
    parts["marks"] = encode_sketches(_marks(scene, events))
    return parts


def _marks(scene: Scene, events: Iterable[Event]) -> list[Sketch]:
    """The last move's marks where they now lie. Its `turn` has happened, and is only pointed out.

    A second sketch has the scene's own marks, and for its tokens the last round's traces.
    """
    picture = Picture(scene._replace(tokens=()))
    picture.recall(events)
    marks = tuple((square, mark) for square, marks in picture.marks.items() for mark in marks)
    last = Sketch(picture.turned, (), marks, tuple(picture.paths), scene.tokens)
    more = Sketch(marks=tuple((at, "reach") for at in scene.reach()), tokens=tuple(picture.traces))
    return [last, more] if any(more) else [last]

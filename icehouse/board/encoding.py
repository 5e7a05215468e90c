"""Menus, events and sketches as JSON text for the browser.

Each document has an `art` table of drawings, which its sketches name by short digests. So a
drawing travels once, and the text of a choice can be cached whatever menu it turns up in.
"""

import json
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterable
from functools import lru_cache
from hashlib import blake2s
from typing import Any, NamedTuple

from django.utils import translation

from games.core import Event
from games.menus import Menu, Spot
from games.phrases import Phrase, Who
from games.scene import Piece, Sketch
from icehouse.board.drawings import draw_piece, draw_pile, draw_token, piece_key
from icehouse.board.language import active_language
from icehouse.lib.i18n import words

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class _Encoded(NamedTuple):
    text: str
    art: tuple[str, ...]


def encode_menu(menu: Menu) -> str:
    """`menus[0]` is the first: `[prompt, [[spot, key, text, label, sketch, icon, then], ...]]`.

    `then` is the index of the menu that follows, and is left out when the move is whole.
    """
    language = active_language()
    indexes = {menu: 0}
    queue = [menu]
    menus = []
    art: list[str] = []
    for current in queue:
        choices = []
        for spot, key, text, label, then, sketch, icon in current.choices:
            opening, drawings = _choice(spot, key, text, label, sketch, icon, language)
            art += drawings
            if then is None:
                choices.append(f"{opening}]")
                continue
            if then not in indexes:
                indexes[then] = len(queue)
                queue.append(then)
            choices.append(f"{opening},{indexes[then]}]")
        menus.append(f"[{_phrase(current.prompt, language)},[{','.join(choices)}]]")
    return _document("menus", menus, art)


def encode_events(events: Iterable[Event], names: Callable[[int], str] | None = None) -> str:
    """`events` is a list of `[kind, line, sketch, seats]`, with the seats that the line is about.

    Lines call seats by their colours, unless `names` says otherwise.
    """
    language = active_language()
    items = []
    art: list[str] = []
    for kind, phrase, sketch in events:
        text, drawings = _sketch(sketch, language)
        line = _to_json(phrase.render(translation, names)) if names else _phrase(phrase, language)
        items.append(f"[{_to_json(kind)},{line},{text},{_seats(phrase)}]")
        art += drawings
    return _document("events", items, art)


def encode_sketches(sketches: Iterable[Sketch]) -> str:
    """`sketches` is a list of objects, which hold only the parts that are not empty."""
    language = active_language()
    encoded = [_sketch(sketch, language) for sketch in sketches]
    art = [drawing for sketch in encoded for drawing in sketch.art]
    return _document("sketches", [sketch.text for sketch in encoded], art)


def _document(name: str, items: list[str], art: list[str]) -> str:
    return f'{{"art":{{{",".join(dict.fromkeys(art))}}},"{name}":[{",".join(items)}]}}'


@lru_cache(maxsize=8192)
def _choice(
    spot: Spot,
    key: str,
    text: str,
    label: Phrase,
    sketch: Sketch,
    icon: Piece | None,
    language: str,
) -> _Encoded:
    """A choice's array, left open for its `then`."""
    drawn, art = _sketch(sketch, language)
    icon_name = ""
    if icon:
        icon_name, entry = _art(draw_piece(icon))
        art += (entry,)
    start = _to_json([spot, key, text])[:-1]
    return _Encoded(f'{start},{_phrase(label, language)},{drawn},"{icon_name}"', art)


@lru_cache(maxsize=4096)
def _phrase(phrase: Phrase, language: str) -> str:
    return _to_json(words(phrase))


@lru_cache(maxsize=4096)
def _seats(phrase: Phrase) -> str:
    return _to_json(sorted({part.seat for part in phrase.parts() if isinstance(part, Who)}))


@lru_cache(maxsize=4096)
def _sketch(sketch: Sketch, language: str) -> _Encoded:
    art = []

    def named(drawing: str) -> str:
        name, entry = _art(drawing)
        art.append(entry)
        return name

    parts: dict[str, Any] = sketch._asdict() | {
        "piles": [(at, pile and named(draw_pile(pile, language))) for at, pile in sketch.piles],
        "tokens": [(at, named(draw_token(piece, language))) for at, piece in sketch.tokens],
        "travellers": [piece and piece_key(piece) for piece in sketch.travellers()],
    }
    return _Encoded(_to_json({name: part for name, part in parts.items() if part}), tuple(art))


@lru_cache(maxsize=4096)
def _art(drawing: str) -> tuple[str, str]:
    """A drawing's name, and its entry in the `art` table."""
    name = urlsafe_b64encode(blake2s(drawing.encode(), digest_size=6).digest()).decode()
    return name, f'"{name}":{_to_json(drawing)}'

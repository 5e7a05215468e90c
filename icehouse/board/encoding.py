"""Menus, events and sketches as JSON text for the browser.

Each document has an `art` table of drawings, which its sketches name by short digests. So a
drawing travels once, and the text of a choice can be cached whatever menu it turns up in.
"""

from base64 import urlsafe_b64encode
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2s
from typing import Any, NamedTuple

from pydantic_core import to_json

from games.core import Event
from games.menus import Choice, Menu, Spot
from games.phrases import Phrase, Who
from games.scene import Piece, Sketch
from icehouse.board.drawings import draw_piece, draw_pile, draw_token, piece_key
from icehouse.board.language import active_language
from icehouse.lib.i18n import parts, words


class Encoded(NamedTuple):
    """JSON text, and the drawings that it names."""

    text: str
    art: tuple[str, ...]


#: One menu as JSON: its prompt, its choices, and the index of the menu that follows each.
Step = tuple[str, list[Encoded], list[int | None]]


class _Seen(dict[int, Encoded]):
    """One language's choices by `id`, since the rules reuse theirs and hashing one is slow."""

    def __init__(self) -> None:
        self._kept: list[Choice] = []  # So that no `id` goes to another.

    def add(self, choice: Choice, language: str) -> Encoded:
        self._kept.append(choice)
        return self.setdefault(id(choice), _encode(choice, language))


_seen: defaultdict[str, _Seen] = defaultdict(_Seen)
_MOST_SEEN = 4096


def encode_menu(menu: Menu) -> str:
    """`menus[0]` is the first: `[prompt, [[spot, key, text, label, sketch, icon, then], ...]]`.

    `then` is the index of the menu that follows, and is left out when the move is whole.
    """
    menus, art = [], list[str]()
    for prompt, choices, thens in steps(menu):
        rows = [
            choice.text if then is None else f"{choice.text[:-1]},{then}]"
            for choice, then in zip(choices, thens, strict=True)
        ]
        menus.append(f"[{prompt},[{','.join(rows)}]]")
        art += (drawing for choice in choices for drawing in choice.art)
    return _document("menus", f"[{','.join(menus)}]", art)


def steps(menu: Menu) -> Iterator[Step]:
    """A menu and all that it leads to, each once."""
    language = active_language()
    if len(seen := _seen[language]) > _MOST_SEEN:
        seen = _seen[language] = _Seen()
    indexes: dict[Menu | None, int | None] = {None: None, menu: 0}
    queue, known = [menu], seen.get
    for current in queue:
        # The first choices lead to all the rest, so they are new each turn, and large to keep.
        encode = _encode if current is menu else seen.add
        choices, thens = [], []
        for choice in current.choices:
            choices.append(known(id(choice)) or encode(choice, language))
            if (then := choice.then) and then not in indexes:
                indexes[then] = len(queue)
                queue.append(then)
            thens.append(indexes[then])
        yield _prompt(current.prompt, language), choices, thens


def encode_events(events: Iterable[Event], names: Callable[[int], str] | None = None) -> str:
    """`events` is a list of `[kind, line, sketch, seats]`, with the seats that the line is about.

    Lines call seats by their colours, unless `names` says otherwise.
    """
    return _document("events", *list_events(events, names))


def list_events(events: Iterable[Event], names: Callable[[int], str] | None) -> Encoded:
    """The list in `encode_events`, alone."""
    language = active_language()
    items = []
    art: tuple[str, ...] = ()
    for kind, phrase, sketch in events:
        text, drawings = _sketch(sketch, language)
        seats = sorted({part.seat for part in parts(phrase) if isinstance(part, Who)})
        items.append(f"{_to_json([kind, words(phrase, names)])[:-1]},{text},{_to_json(seats)}]")
        art += drawings
    return Encoded(f"[{','.join(items)}]", art)


def encode_sketches(sketches: Iterable[Sketch]) -> str:
    """`sketches` is a list of objects, which hold only the parts that are not empty."""
    language = active_language()
    encoded = [_sketch(sketch, language) for sketch in sketches]
    art = [drawing for sketch in encoded for drawing in sketch.art]
    return _document("sketches", f"[{','.join(sketch.text for sketch in encoded)}]", art)


@lru_cache(maxsize=4096)
def art_name(drawing: str) -> str:
    return urlsafe_b64encode(blake2s(drawing.encode(), digest_size=6).digest()).decode()


def _to_json(data: object) -> str:
    return to_json(data).decode()


def _document(name: str, items: str, art: Iterable[str]) -> str:
    return f'{{"art":{_to_json({art_name(drawing): drawing for drawing in art})},"{name}":{items}}}'


def _encode(choice: Choice, language: str) -> Encoded:
    spot, key, text, label, _then, sketch, icon = choice
    return _choice(spot, key, text, label, sketch, icon, language)


@lru_cache(maxsize=8192)
def _choice(
    spot: Spot,
    key: str,
    text: str,
    label: Phrase,
    sketch: Sketch,
    icon: Piece | None,
    language: str,
) -> Encoded:
    """A choice's array, without its `then`."""
    drawn, art = _sketch(sketch, language)
    icon_name = ""
    if icon:
        art += (draw_piece(icon),)
        icon_name = art_name(art[-1])
    start = _to_json([spot, key, text, words(label)])[:-1]
    return Encoded(f'{start},{drawn},"{icon_name}"]', art)


@lru_cache(maxsize=256)
def _prompt(phrase: Phrase, language: str) -> str:
    return _to_json(words(phrase))


def _sketch(sketch: Sketch, language: str) -> Encoded:
    # Two sketches can be equal though different pieces travel along their paths.
    return _drawn(sketch, sketch.travellers() if sketch.paths else (), language)


@lru_cache(maxsize=4096)
def _drawn(sketch: Sketch, travellers: tuple[Piece | None, ...], language: str) -> Encoded:
    art = []

    def named(drawing: str) -> str:
        art.append(drawing)
        return art_name(drawing)

    drawn: dict[str, Any] = sketch._asdict() | {
        "piles": [(at, pile and named(draw_pile(pile, language))) for at, pile in sketch.piles],
        "tokens": [(at, named(draw_token(piece, language))) for at, piece in sketch.tokens],
        "travellers": [piece and piece_key(piece) for piece in travellers],
    }
    return Encoded(_to_json({name: part for name, part in drawn.items() if part}), tuple(art))

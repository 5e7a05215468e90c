"""Pieces and piles as small SVGs, put together from the sprite in `board/sprite.svg`."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, gettext_lazy

from games.scene import Piece, Pile
from icehouse.lib.i18n import colour_name, words

# Lengths are in hundredths of a square, and agree with the sprite.
_HEIGHTS = {1: 42, 2: 59, 3: 76}
_FLOOR = 91
_HEADROOM = 95
_WIDEST_PERCH = 14
_NARROWEST_PERCH = 9.5
#: By the number of pieces that share a square, their scale and each one's top left corner.
_HUDDLES = {
    2: (0.62, ((1, 4), (37, 37))),
    3: (0.52, ((24, 3), (47, 47), (1, 47))),
    4: (0.48, ((1, 3), (51, 51), (51, 3), (1, 51))),
    5: (0.42, ((1, 3), (57, 57), (57, 3), (1, 57), (29, 30))),
}
_SHAPE_NAMES = {
    "pyramid": gettext_lazy("Pyramid"),
    "ant": gettext_lazy("Ant"),
    "cone": gettext_lazy("Pine cone"),
    "water": gettext_lazy("Water"),
    "glass": gettext_lazy("Magnifying glass"),
    "rock": gettext_lazy("Rock"),
    "paper": gettext_lazy("Paper"),
    "scissors": gettext_lazy("Scissors"),
}


def icon(name: str) -> SafeString:
    """One of the sprite's line icons, for decoration."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@lru_cache(maxsize=8)
def emblem(seat: int) -> SafeString:
    """The shape that tells a seat apart without its colour."""
    return format_html(
        '<svg class="emblem seat-{0}" viewBox="0 0 100 100" aria-hidden="true">'
        '<use href="#emblem-{0}"/></svg>',
        seat,
    )


@lru_cache(maxsize=256)
def draw_piece(piece: Piece) -> SafeString:
    """One piece on its own, for decoration."""
    return mark_safe(
        f'<svg class="piece" viewBox="0 0 100 100" aria-hidden="true">{_shape(piece)}</svg>'
    )


@lru_cache(maxsize=512)
def draw_token(piece: Piece, language: str) -> str:
    """A piece that hovers over a square, with its name. `language` must be the active one."""
    blanks = {"piece": _SHAPE_NAMES.get(piece.shape, piece.shape), "who": colour_name(piece.seat)}
    name = escape(gettext("%(piece)s (%(who)s)") % blanks)
    attributes = f'viewBox="0 0 100 100" role="img" aria-label="{name}"'
    return f'<svg class="piece" {attributes}>{_shape(piece)}</svg>'


@lru_cache(maxsize=4096)
def draw_pile(pile: Pile, language: str) -> str:
    """A pile with its name. `language` must be the active one: it keys the cache."""
    shapes = pile_shapes(pile.pieces)
    if pile.badge is not None:
        shapes += f'<circle cx="82" cy="18" r="13.5"/><text x="82" y="25">{pile.badge}</text>'
    name = escape(words(pile.name))
    return f'<svg class="pile" viewBox="0 0 100 100" role="img" aria-label="{name}">{shapes}</svg>'


def pile_shapes(pieces: Sequence[Piece]) -> str:
    """What stands in one place, as SVG elements in a square of 100."""
    pyramids = [piece for piece in pieces if piece.shape == "pyramid"]
    others = [piece for piece in pieces if piece.shape != "pyramid"]
    return _stack(pyramids) + _huddle(others)


def piece_key(piece: Piece) -> str:
    """What a piece is called in a shared square's drawing, so that it can move out alone."""
    return f"{piece.shape}-{piece.seat}"


def _shape(piece: Piece) -> str:
    seat = piece.seat
    if piece.shape == "pyramid":
        return _pyramid(piece, lift=0)
    if piece.shape == "ant":
        load = '<use href="#load"/>' if piece.laden else ""
        shapes = f'<use href="#emblem-{seat}" class="plate"/><use href="#ant"/>{load}'
    else:
        shapes = f'<use href="#{piece.shape}"/><use href="#tag-{seat}"/>'
    return f'<g class="seat-{seat}">{shapes}</g>'


def _pyramid(piece: Piece, lift: float) -> str:
    raised = f' y="{-lift:.0f}"' if lift else ""
    drawing = "covered" if piece.covered else "pyramid"
    return f'<use href="#{drawing}-{piece.size}" class="plastic seat-{piece.seat}"{raised}/>'


def _stack(pyramids: Sequence[Piece]) -> str:
    """Hollow pyramids: each perches on the tip below it, unless it reaches the table first."""
    if not pyramids:
        return ""
    spare = (_HEADROOM - _HEIGHTS[3]) / max(len(pyramids) - 1, 1)
    perch = min(max(spare, _NARROWEST_PERCH), _WIDEST_PERCH)
    tip = 0.0
    visible, covered = "", ""
    for piece in pyramids:
        height = _HEIGHTS[piece.size]
        tip = max(height, tip + perch)
        if piece.covered:
            covered += _pyramid(piece, tip - height)
        else:
            visible += _pyramid(piece, tip - height)
    # Covered pyramids come last, as outlines seen through the plastic.
    if tip <= _HEADROOM:
        return visible + covered
    scale = _HEADROOM / tip
    shift = f"{50 * (1 - scale):.1f} {_FLOOR * (1 - scale):.1f}"
    return f'<g transform="translate({shift}) scale({scale:.2f})">{visible}{covered}</g>'


def _huddle(pieces: Sequence[Piece]) -> str:
    """Pieces that share a square shrink towards its corners."""
    if len(pieces) < 2:
        return "".join(map(_shape, pieces))
    scale, corners = _HUDDLES[min(len(pieces), max(_HUDDLES))]
    return "".join(
        f'<g data-piece="{piece_key(piece)}" transform="translate({x} {y}) scale({scale})">'
        f"{_shape(piece)}</g>"
        for piece, (x, y) in zip(pieces, corners, strict=False)
    )

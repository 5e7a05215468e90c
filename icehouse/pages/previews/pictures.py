"""The pictures that chat apps show for a link. They hold no words, so they suit every language."""

from contextlib import suppress
from functools import lru_cache
from threading import Lock

from games import all_games
from games.scene import Piece
from icehouse.board.posters import board_at, piece_at, poster
from icehouse.guards.limits import Limit
from icehouse.lib.refusals import OverLimit
from icehouse.pages.previews.rendering import png
from icehouse.tables.models import Table
from icehouse.tables.presenters.samples import sample_scene

SIZE = (1200, 630)
PAPER = "#f6f0e6"
#: New positions drawn by one process. Past this a table gets its game's sample, and no message.
DRAWINGS = Limit("previews", "20 per 10 seconds", "", per_process=True)

#: Left, top and side. It is in the middle, because some apps crop the picture to a square.
_BOARD = (320, 32, 560)
#: Pyramids, each as its seat, its size and the middle of its base.
_BYSTANDERS = ((1, 3, 132), (4, 1, 236), (2, 3, 1068), (3, 1, 964))
_ROW = ((4, 1, 392), (3, 2, 462), (2, 3, 550), (1, 3, 650), (4, 2, 738), (2, 1, 808))

#: One drawing at a time, so that requests which come together share it.
_easel = Lock()


def table_preview(table: Table) -> bytes:
    """A table's public position as a PNG, or its game's sample while the board is empty."""
    scene = table.position.scene()
    bystanders = _pyramids(_BYSTANDERS, top=180, side=260)
    with _easel:
        if scene.piles:
            with suppress(OverLimit):
                return _position_preview(bystanders + board_at(scene, *_BOARD))
        return _sample_preview(bystanders + board_at(sample_scene(table.rules), *_BOARD))


def site_preview() -> bytes:
    """The first three games side by side, as a PNG."""
    games, side, step = all_games()[:3], 344, 376
    left = (SIZE[0] - side - step * (len(games) - 1)) // 2
    boards = "".join(
        board_at(sample_scene(game), left + step * place, 228, side)
        for place, game in enumerate(games)
    )
    with _easel:
        return _sample_preview(_pyramids(_ROW, top=20, side=180) + boards)


def _pyramids(row: tuple[tuple[int, int, int], ...], top: int, side: int) -> str:
    return "".join(
        piece_at(Piece("pyramid", seat, size), middle - side / 2, top, side)
        for seat, size, middle in row
    )


@lru_cache(maxsize=64)
def _position_preview(shapes: str) -> bytes:
    DRAWINGS.spend("positions")  # Here, so that a picture already drawn costs nothing.
    return png(poster(shapes, SIZE, PAPER))


@lru_cache(maxsize=16)
def _sample_preview(shapes: str) -> bytes:
    return png(poster(shapes, SIZE, PAPER))

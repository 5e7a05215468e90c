"""What each picture shows, as SVG shapes. They hold no words, so they suit every language."""

from collections.abc import Iterable

from games import Event, all_games
from games.recaps import last_recap
from games.records import Shape
from games.scene import Piece, Scene
from icehouse.board.posters import board_at, piece_at
from icehouse.pages.exhibits import Exhibit
from icehouse.study.analysis import Analysis
from icehouse.tables.models import Table
from icehouse.tables.presenters.samples import sample_scene

SIZE = (1200, 630)
FRAME_SIZE = (480, 480)
MOST_FRAMES = 150
PAPER = "#f6f0e6"

#: Left, top and side. It is in the middle, because some apps crop the picture to a square.
_BOARD = (320, 32, 560)
_FRAME_BOARD = (8, 5, 464)
#: Pyramids, each as its seat, its size and the middle of its base.
_BYSTANDERS = ((1, 3, 132), (4, 1, 236), (2, 3, 1068), (3, 1, 964))
_ROW = ((4, 1, 392), (3, 2, 462), (2, 3, 550), (1, 3, 650), (4, 2, 738), (2, 1, 808))


def board_picture(
    scene: Scene, facing: int = 0, events: Iterable[Event] = (), notes: Iterable[Shape] = ()
) -> str:
    board = board_at(scene, *_BOARD, facing=facing, events=events, notes=notes)
    return _pyramids(_BYSTANDERS, top=180, side=260) + board


def table_picture(table: Table) -> str:
    """A table's public position, or its game's sample while the board is empty."""
    if (scene := table.position.scene()).piles:
        return board_picture(scene, events=table.recap.events)
    return board_picture(sample_scene(table.rules))


def move_picture(analysis: Analysis) -> str:
    scene, events = analysis.position.scene(), last_recap(analysis.record.turns).events
    return board_picture(scene, analysis.facing, events, analysis.tree.nodes[analysis.node].shapes)


def frames(exhibit: Exhibit, facing: int) -> Iterable[str]:
    """A game from start to end. Of a long one, it has positions at even steps."""
    count = min(exhibit.last + 1, MOST_FRAMES)
    for number in range(count):
        moment = exhibit.moment(number * exhibit.last // max(count - 1, 1))
        scene, events, notes = moment.position.scene(), moment.events, moment.node.shapes
        yield board_at(scene, *_FRAME_BOARD, facing=facing, events=events, notes=notes)


def site_picture() -> str:
    """The first three games side by side."""
    games, side, step = all_games()[:3], 344, 376
    left = (SIZE[0] - side - step * (len(games) - 1)) // 2
    boards = "".join(
        board_at(sample_scene(game), left + step * place, 228, side)
        for place, game in enumerate(games)
    )
    return _pyramids(_ROW, top=20, side=180) + boards


def _pyramids(row: tuple[tuple[int, int, int], ...], top: int, side: int) -> str:
    return "".join(
        piece_at(Piece("pyramid", seat, size), middle - side / 2, top, side)
        for seat, size, middle in row
    )

"""A board on which one move is asked for, and the try played out: lessons, reviews and puzzles."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from games import Event, Position, Turn
from games.phrases import Phrase
from games.recaps import last_recap
from icehouse.board import BoardView, encode_events, order_sketches, read_draft
from icehouse.study.presenters.stage import Bar, asking, bars
from icehouse.study.presenters.turns import story


def posed(
    position: Position,
    seat: int,
    task: Phrase,
    data: Mapping[str, Any],
    events: Sequence[Event] = (),
    shown: str = "",
) -> BoardView:
    """The board after the press in `data`. Its `draft.move` is the try, once that is whole."""
    menu = asking(position.menu(seat), task)
    sealing = position.is_simultaneous
    draft = read_draft(menu, data, sealing=sealing)
    sketches = order_sketches(menu, shown)
    return BoardView(
        position.scene(), position.facing(seat), events, seat, menu, sealing, draft, sketches
    )


def playback(turns: Sequence[Turn]) -> dict[str, Any]:
    """The context from which the stage plays some turns, one after another."""
    events = [event for turn in turns for event in turn.events]
    return {"events": encode_events(events), "story": story(events)}


def played_out(turns: Sequence[Turn], seat: int, status: str, facing: int) -> dict[str, Any]:
    """The same, with the board that they leave, on which nothing more is asked."""
    last = turns[-1]
    view = BoardView(last.position.scene(), facing, last_recap(turns).events, seat, status=status)
    return playback(turns) | {"view": view}


def facing_bars(
    position: Position, seat: int, name: Callable[[int], str], is_asked: bool = True
) -> list[Bar]:
    """The bar of the seat that tries, and then its opponent's."""
    return sorted(bars(position, [seat] * is_asked, name), key=lambda bar: bar.seat != seat)

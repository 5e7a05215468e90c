"""What surrounds the board on a study page: the seats' bars, and the way into a real game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games import Position, Turn
from icehouse.lib.i18n import colour_name
from icehouse.study.lines import move_text
from icehouse.tables.presenters.labels import bot_levels


class Bar(NamedTuple):
    seat: int
    #: Empty for a seat that goes by its colour.
    name: str
    awaited: bool
    sealed: bool


class Launch(NamedTuple):
    """The fields that set up a table at a position, and the bots on offer."""

    key: str
    fields: dict[str, object]
    levels: dict[str, str]


def bars(
    position: Position,
    awaited: Sequence[int],
    name: Callable[[int], str] = colour_name,
    sealed: Sequence[int] = (),
) -> list[Bar]:
    names = {seat: name(seat) for seat in range(1, position.seats + 1)}
    return [
        Bar(seat, "" if called == colour_name(seat) else called, seat in awaited, seat in sealed)
        for seat, called in names.items()
    ]


def next_facing(position: Position, facing: int) -> int:
    """The angle after turning the board once, so that every side gets its turn."""
    return (facing + (180 if position.seats == 2 else 90)) % 360


def launch(position: Position, played: tuple[Turn, ...] = ()) -> Launch | None:
    """`None` where no game can go on."""
    if position.outcome or position.left:
        return None
    fields: dict[str, object] = {"seats": position.seats, **dict(position.options)}
    fields["seat"] = position.awaited[0]
    if played:
        fields["opening"] = move_text(played)
    return Launch(position.game.key, fields, bot_levels())

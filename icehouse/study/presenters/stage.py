"""What surrounds the board on a study page: the seats' bars, and the way into a real game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from games import Position, records
from games.menus import Menu
from games.phrases import Phrase
from games.records import Record
from icehouse.board import Draft
from icehouse.lib.i18n import colour_name
from icehouse.study.analysis import move_text
from icehouse.study.sources import position_at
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
    seats: tuple[int, ...]
    #: The side to take, unless another is chosen.
    seat: int

    @property
    def first_level(self) -> str:
        return next(iter(self.levels))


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


def first_prompt(menu: Menu) -> Phrase:
    """What a player is asked first, once any choice that makes itself is made."""
    return Draft().filled(menu).menus(menu)[-1].prompt


def asking(menu: Menu, prompt: Phrase) -> Menu:
    """The menu with `prompt` in place of its `first_prompt`."""
    made = Draft().filled(menu).choices
    if made and (rest := made[0].then):
        return replace(menu, choices=(made[0]._replace(then=asking(rest, prompt)),))
    return replace(menu, prompt=prompt)


def next_facing(position: Position, facing: int) -> int:
    """The angle after turning the board once, so that every side gets its turn."""
    return (facing + (180 if position.seats == 2 else 90)) % 360


def launch(record: Record, seat: int | None = None) -> Launch | None:
    """A game that goes on from `record`, or from before any move that it has yet to show.

    `None` where no game can go on.
    """
    shown = records.as_made(turn.moves for turn in record.turns)
    position = position_at(record, len(shown))
    if position.outcome or position.left:
        return None
    fields: dict[str, object] = {"seats": position.seats, **dict(position.options)}
    if not record.start.is_usual_start:
        fields["position"] = record.start.as_text()
    if shown:
        fields["opening"] = move_text(shown)
    seat = seat or position.awaited[0]
    return Launch(position.game.key, fields, bot_levels(position.game), position.remaining, seat)

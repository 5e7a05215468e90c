"""What befell each ant in a round, read back from its events.

Stored games are read this way too, so it relies on the kinds of events and on their blanks.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from games.core import Event
from games.scene import Piece

#: What has come of a weapon. It is `aimed` until it has been carried out.
Effect = Literal["aimed", "missed", "landed", "washed", "killed", "burnt"]

_EFFECTS: dict[str, Effect] = {
    "miss": "missed",
    "cone": "landed",
    "water": "washed",
    "glass": "killed",
    "burnt": "burnt",
}


@dataclass
class Fortune:
    """One seat's round. Squares go by name, and other players by seat."""

    seat: int
    was_laden: bool = False
    #: The squares that its ant stood on, if it stepped: the first two are the step.
    way: list[str] = field(default_factory=list)
    #: The kinds of the events that befell its ant.
    met: set[str] = field(default_factory=set)
    #: Whom it collided with, and who won that duel.
    rivals: tuple[int, ...] = ()
    victor: int = 0
    washer: int = 0
    killer: int = 0
    died_on: str = ""
    new_ant_on: str = ""
    #: Its own weapon, over its square.
    weapon: tuple[str, Piece] | None = None
    effect: Effect = "aimed"


class Fortunes(dict[int, Fortune]):
    """By seat, for the seats that the events name."""

    def __init__(self, events: Iterable[Event]) -> None:
        self._colliding: tuple[int, ...] = ()
        for event in events:
            blanks: dict[str, Any] = dict(event.phrase.fillers)
            self._follow_steps(event, blanks)
            self._follow_fates(event, blanks)
            self._follow_duel(event.kind, blanks)
            self._follow_weapons(event, blanks)

    def __missing__(self, seat: int) -> Fortune:
        return self.setdefault(seat, Fortune(seat))

    def _follow_steps(self, event: Event, blanks: dict[str, Any]) -> None:
        if event.kind == "orders":
            for order in blanks["orders"]:
                self[dict(order.fillers)["who"].seat].met.add("orders")
            for _square, piece in event.sketch.tokens:
                self[piece.seat].was_laden |= piece.laden
        elif event.kind == "steps":
            for step in (dict(each.fillers) for each in blanks["steps"]):
                self[step["who"].seat].way = [step["origin"], step["square"]]

    def _follow_fates(self, event: Event, blanks: dict[str, Any]) -> None:
        if event.kind in ("push", "water", "glass"):
            victim = self[blanks["victim"].seat]
            victim.met.add(event.kind)
            victim.way += [path[-1] for path in event.sketch.paths]
            if event.kind == "water":
                victim.washer = blanks["who"].seat
            elif event.kind == "glass":
                victim.killer, victim.died_on = blanks["who"].seat, blanks["square"]
        elif event.kind in ("starved", "removed", "load", "win", "ant", "no-ant", "pass"):
            own = self[blanks["who"].seat]
            own.met.add(event.kind)
            if event.kind in ("starved", "removed"):
                own.died_on = blanks["square"]
            elif event.kind == "ant":
                own.new_ant_on = blanks["square"]

    def _follow_duel(self, kind: str, blanks: dict[str, Any]) -> None:
        if kind == "collision":
            self._colliding = tuple(who.seat for who in (*blanks["who"], blanks["last"]))
            for seat in self._colliding:
                self[seat].rivals = tuple(other for other in self._colliding if other != seat)
                self[seat].victor = 0
        elif kind == "conflict":
            self._colliding = ()
        elif kind == "duel" and "last" not in blanks:
            for seat in self._colliding:
                self[seat].victor = blanks["who"].seat

    def _follow_weapons(self, event: Event, blanks: dict[str, Any]) -> None:
        if event.kind in ("orders", "aim"):
            for square, piece in event.sketch.tokens:
                if piece.shape != "ant":
                    self[piece.seat].weapon = (square, piece)
        elif event.kind in _EFFECTS:
            self[blanks["who"].seat].effect = _EFFECTS[event.kind]

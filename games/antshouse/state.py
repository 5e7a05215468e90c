"""A game of Antshouse as plain data, which can be stored at any point of a round."""

from typing import Any, Literal, NamedTuple

from games.grid import Grid

GRID = Grid(8)
LAST_ROUND = 200

#: The weapons, in the order of a stock and in the order in which they are carried out.
CONE, WATER, GLASS = WEAPONS = (0, 1, 2)
WEAPON_LETTERS = "CWG"

Arsenal = tuple[int, int, int]
FULL_ARSENAL: Arsenal = (5, 4, 4)

# What the awaited seats owe. ant: a home square for a new ant. orders: a step and a weapon.
# steps, weapons: the same in two parts, where weapons are open.
# collision, conflict: a throw in a duel, over a square or over whose weapon goes first.
# push, wash: where to move the loser of a collision, or an ant that water hit directly.
Phase = Literal[
    "ant", "orders", "steps", "weapons", "collision", "push", "conflict", "wash", "over"
]


class Aim(NamedTuple):
    """A weapon that a seat has aimed at a square."""

    weapon: int
    seat: int
    square: int


class Order(NamedTuple):
    """What a seat does in a round."""

    step: int | None
    aim: Aim | None = None


class State(NamedTuple):
    """Everything about a game. Collections are sorted, so that equal games compare equal."""

    route: str
    start: str
    arsenals: tuple[Arsenal, ...]
    remaining: tuple[int, ...]
    round: int = 1
    phase: Phase = "ant"
    awaited: tuple[int, ...] = ()
    #: Each ant as its seat and its square.
    ants: tuple[tuple[int, int], ...] = ()
    laden: frozenset[int] = frozenset()
    #: Each cone as its square and its owner.
    cones: tuple[tuple[int, int], ...] = ()
    #: The weapons of this round that are in view but not yet carried out in full.
    aimed: tuple[Aim, ...] = ()
    #: Whether the water that waits for its thrower has already washed an ant away.
    splashed: bool = False
    winners: tuple[int, ...] = ()

    @property
    def weapons_are_open(self) -> bool:
        """Whether weapons are set down in view of all, rather than sealed with the steps."""
        return False

    def dump(self) -> dict[str, Any]:
        """The state as JSON data, with squares by name."""
        names = GRID.names
        return {
            "route": self.route,
            "start": self.start,
            "arsenals": [list(arsenal) for arsenal in self.arsenals],
            "remaining": list(self.remaining),
            "round": self.round,
            "phase": self.phase,
            "awaited": list(self.awaited),
            "ants": [[seat, names[square]] for seat, square in self.ants],
            "laden": sorted(self.laden),
            "cones": [[names[square], seat] for square, seat in self.cones],
            "aimed": [
                [WEAPON_LETTERS[weapon], seat, names[square]] for weapon, seat, square in self.aimed
            ],
            "splashed": self.splashed,
            "winners": list(self.winners),
        }

    @staticmethod
    def load(data: dict[str, Any]) -> "State":
        """The inverse of `dump`."""
        squares = GRID.squares
        return STATES[data.get("weapons", "sealed")](
            route=data["route"],
            start=data["start"],
            arsenals=tuple(tuple(arsenal) for arsenal in data["arsenals"]),
            remaining=tuple(data["remaining"]),
            round=data["round"],
            phase=data["phase"],
            awaited=tuple(data["awaited"]),
            ants=tuple((seat, squares[name]) for seat, name in data["ants"]),
            laden=frozenset(data["laden"]),
            cones=tuple((squares[name], seat) for name, seat in data["cones"]),
            aimed=tuple(
                Aim(WEAPON_LETTERS.index(letter), seat, squares[name])
                for letter, seat, name in data["aimed"]
            ),
            splashed=data["splashed"],
            winners=tuple(data["winners"]),
        )


class OpenState(State):
    """A game with open weapons. It is a type rather than a field, as programs unpack a `State`."""

    __slots__ = ()

    @property
    def weapons_are_open(self) -> bool:
        return True

    def dump(self) -> dict[str, Any]:
        return super().dump() | {"weapons": "open"}


#: By the value of the option `weapons`.
STATES: dict[str, type[State]] = {"sealed": State, "open": OpenState}

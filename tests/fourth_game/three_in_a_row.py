"""A whole game in one file: three small pyramids in a row on one coaster."""

from collections.abc import Mapping

from games import Choice, Event, Game, Menu, Outcome, Phrase, UnreadableMove, Who, say
from games.bots import GameNode, NodeBot
from games.grid import Grid
from games.scene import Piece, Pile, Scene, Sketch, Stash, Stock, Tile

# The squares played so far, in order. Seat 1 played the first, the third, and so on.
State = tuple[str, ...]

SEATS = (1, 2)
SQUARES = Grid(3).block("a1", 3)
ROWS = ("a1 b1 c1", "a2 b2 c2", "a3 b3 c3", "a1 a2 a3", "b1 b2 b3", "c1 c2 c3")
LINES = [set(line.split()) for line in (*ROWS, "a1 b2 c3", "a3 b2 c1")]


def held(state: State, seat: int) -> tuple[str, ...]:
    return state[seat - 1 :: 2]


def in_hand(state: State, seat: int) -> int:
    return 5 - len(held(state, seat))


def pyramid(seat: int) -> Pile:
    return Pile((Piece("pyramid", seat, size=1),), say("{who}'s pyramid", who=Who(seat)))


def placing(seat: int, square: str) -> Sketch:
    return Sketch(piles=((square, pyramid(seat)),), marks=((square, "played"),))


class RowNode(GameNode[State]):
    def prospects(self) -> float:
        """Half a point for each line that the opponent has not blocked, and the reverse."""
        mine, theirs = held(self.state, self.seat), held(self.state, 3 - self.seat)
        return sum(line.isdisjoint(theirs) - line.isdisjoint(mine) for line in LINES) / 2

    def turns_left(self) -> int:
        return len(SQUARES) - len(self.state)


class ThreeInARow(Game[State]):
    key = "three-in-a-row"
    title = "Three in a Row"
    summary = say("Line up three of your pyramids before your opponent does.")
    endings = {"line": say("Three in a row"), "full": say("Full board")}
    sample = "b2 a1 c1"

    def start(self, seats: int, options: Mapping[str, str]) -> State:
        return ()

    def awaited(self, state: State) -> tuple[int, ...]:
        return (SEATS[len(state) % 2],)

    def menu(self, state: State, seat: int) -> Menu:
        def choice(square: str) -> Choice:
            label = say("Place on {square}", square=square)
            return Choice("square", square, square, label, sketch=placing(seat, square))

        empty = (square for square in SQUARES if square not in state)
        return Menu(say("Pick an empty square"), tuple(map(choice, empty)))

    def spell(self, text: str) -> str:
        if (square := text.strip().lower()) not in SQUARES:
            raise UnreadableMove(say("A move is a square from a1 to c3"))
        return square

    def objection(self, state: State, seat: int, move: str) -> Phrase:
        return say("{square} is taken", square=move)

    def resolve(self, state: State, moves: Mapping[int, str]) -> tuple[State, tuple[Event, ...]]:
        [(seat, square)] = moves.items()
        phrase = say("{who} places on {square}", who=Who(seat), square=square)
        return (*state, square), (Event("place", phrase, placing(seat, square)),)

    def outcome(self, state: State) -> Outcome | None:
        for seat in SEATS:
            if any(line.issubset(held(state, seat)) for line in LINES):
                return Outcome("line", say("{who} has three in a row", who=Who(seat)), (seat,))
        return Outcome("full", say("The board is full")) if len(state) == len(SQUARES) else None

    def reserves(self, state: State) -> tuple[tuple[int, int, int], ...]:
        return tuple((in_hand(state, seat), 0, 0) for seat in SEATS)

    def board(self, state: State) -> dict[str, str]:
        return {square: f"{seat}S" for seat in SEATS for square in held(state, seat)}

    def scene(self, state: State) -> Scene:
        return Scene(
            size=3,
            surface="coasters",
            tiles=(Tile("board", say("The board"), SQUARES),),
            piles={square: pyramid(seat) for seat in SEATS for square in held(state, seat)},
            stashes=tuple(
                Stash(seat, (Stock("S", pyramid(seat), in_hand(state, seat)),)) for seat in SEATS
            ),
        )

    def dump(self, state: State) -> list[str]:
        return list(state)

    def load(self, data: list[str]) -> State:
        return tuple(data)

    def bot(self) -> NodeBot[State]:
        return NodeBot(self, RowNode)

"""The interface that every game implements. To play one, use `games.Position`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from games.coaching import Clip, Coaching
from games.layouts import Setup
from games.lessons import Exercise, Variation
from games.menus import Menu
from games.phrases import Phrase
from games.scene import Scene, Sketch
from games.standing import Standing, by_points

State = TypeVar("State", bound=Hashable)

#: Asked every millisecond or so of thought; true once a bot must answer with what it has.
TimeUp = Callable[[], bool]


class Option(NamedTuple):
    """A variant chosen before the game. The first of `values` is the default."""

    key: str
    label: Phrase
    values: tuple[tuple[str, Phrase], ...]


class Event(NamedTuple):
    """One thing that happened in a turn: a short `kind` for programs, words, and a drawing.

    A turn's sketches, applied in order to the scene before it, give the piles after it.
    """

    kind: str
    phrase: Phrase
    sketch: Sketch = Sketch()

    def dump(self) -> list[Any]:
        """The event as JSON data."""
        return [self.kind, self.phrase.dump(), self.sketch.dump()]

    @staticmethod
    def load(data: list[Any]) -> "Event":
        """The inverse of `dump`."""
        kind, phrase, sketch = data
        return Event(kind, Phrase.load(phrase), Sketch.load(sketch))


#: The kind of an event that sums others up. Its `tokens` are what is gone, such as a spent weapon.
RECAP = "recap"


class Recap(NamedTuple):
    """What a board at rest shows of the latest round. With no `title`, these are its own events."""

    events: tuple[Event, ...]
    title: Phrase | None = None


class Outcome(NamedTuple):
    """How a game ended: a short `reason` for programs, the same in words, and who won."""

    reason: str
    phrase: Phrase
    winners: tuple[int, ...] = ()


class Bot(ABC, Generic[State]):
    """A game's computer player. It is given the public state, and so never another's secret."""

    @abstractmethod
    def choose(
        self, state: State, seat: int, level: str, rng: Random, time_up: TimeUp, fixed: str | None
    ) -> str:
        """A legal move at `easy`, `medium` or `hard`. `fixed` is the seat's own fixed move."""


class Game(ABC, Generic[State]):
    """A game's rules, as pure functions of an immutable state that holds no secret.

    A turn is "these seats each owe one move". Seats are numbered from 1, and a move is its
    canonical text. A game must be deterministic, since records and logs are replayed.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[Phrase]
    seat_counts: ClassVar[tuple[int, ...]] = (2,)
    #: The fewest and the most minutes that a game usually takes, if that is known.
    minutes: ClassVar[tuple[int, int] | None] = None
    #: Whether a newcomer should try this game before the others.
    try_first: ClassVar[bool] = False
    #: Whether one game of it settles a level tie of any game. It must seldom be drawn.
    settles_ties: ClassVar[bool] = False
    #: What it takes to play with a real set.
    equipment: ClassVar[Phrase | None] = None
    options: ClassVar[tuple[Option, ...]] = ()
    #: Options that a record names only when they are not the default, as older records lack them.
    later_options: ClassVar[tuple[str, ...]] = ()
    #: By an option's key, a line that explains its values, where their names are not enough.
    option_notes: ClassVar[Mapping[str, Phrase]] = {}
    #: Whether the seats take turns one at a time, in order. The four traits below default from it.
    alternating: ClassVar[bool] = True
    #: The reasons for which the rules themselves end a game, with a short label for each.
    endings: ClassVar[Mapping[str, Phrase]]
    #: A few moves from the default start, as in a record, that give a typical picture.
    sample: ClassVar[str] = ""
    #: What the moving picture beside the goal shows.
    clip: ClassVar[Clip | None] = None

    @property
    def allows_takebacks(self) -> bool:
        """Whether a move can be taken back without anyone having learnt a secret from it."""
        return self.alternating

    @property
    def is_reviewable(self) -> bool:
        """Whether each move can be judged alone, so that a game can be reviewed."""
        return self.alternating

    @property
    def is_narrated(self) -> bool:
        """Whether so much happens in a turn that it is best told event by event."""
        return not self.alternating

    @property
    def numbers_moves(self) -> bool:
        """Whether a record has numbered lines of bare moves, rather than a seat before each."""
        return self.alternating

    @abstractmethod
    def start(self, seats: int, options: Mapping[str, str]) -> State:
        """The state before the first move."""

    @abstractmethod
    def awaited(self, state: State) -> tuple[int, ...]:
        """The seats that owe a move in a running game, in order."""

    @abstractmethod
    def menu(self, state: State, seat: int) -> Menu:
        """All that an awaited seat may do."""

    def provisional_menu(self, state: State, seat: int) -> Menu | None:
        """What a seat that is not awaited may prepare for its next turn, which may forbid it."""
        return None

    @abstractmethod
    def spell(self, text: str) -> str:
        """The canonical spelling of a typed move. Raises `UnreadableMove`."""

    def spell_in(self, state: State, text: str) -> str:
        """The same, in a game whose notation depends on its options."""
        return self.spell(text)

    def move_in_words(self, move: str) -> Phrase:
        """A move in canonical spelling, for a player who does not read the notation."""
        return Phrase("{move}", (("move", move),))

    def amend(self, state: State, move: str) -> str:
        """A second reading of a move that is not on the menu, where its meaning is plain."""
        return move

    @abstractmethod
    def objection(self, state: State, seat: int, move: str) -> Phrase:
        """Why a well-spelt move is not on the menu."""

    @abstractmethod
    def resolve(self, state: State, moves: Mapping[int, str]) -> tuple[State, tuple[Event, ...]]:
        """Carry out one legal move from each awaited seat."""

    def fix(self, state: State) -> tuple[State, tuple[Event, ...]] | None:
        """In place of `resolve`, for a turn whose moves stay secret through the turns after it.

        It is not told the moves, so no state can hold them. Those later turns await one seat
        each, and once the game awaits nobody, `show` is called.
        """
        return None

    def show(self, state: State, moves: Mapping[int, str]) -> tuple[State, tuple[Event, ...]]:
        """Carry out the fixed moves of the seats that remain."""
        raise NotImplementedError(f"{self.title} fixes moves, so it must define this")

    def without(self, state: State, seats: frozenset[int]) -> tuple[State, tuple[Event, ...], bool]:
        """Go on without `seats`, while two or more others remain.

        The flag says whether the same turn is still open, so that sealed moves stand.
        """
        raise NotImplementedError(f"{self.title} seats more than two, so it must define this")

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """How the rules ended the game, if they have."""

    def scores(self, state: State) -> tuple[int, ...] | None:
        """Points by seat, in a game that counts them."""
        return None

    def round_number(self, state: State) -> int | None:
        """Which round is being played, in a game whose rounds take several turns."""
        return None

    def begins_round(self, events: tuple[Event, ...]) -> bool:
        """Whether a turn with these events is shown afresh, rather than with those before it."""
        return True

    def recap(self, options: Mapping[str, str], events: tuple[Event, ...]) -> Recap:
        """Sum up the events since a turn last began a round."""
        return Recap(events)

    def in_brief(self, event: Event) -> Event:
        """An event in fewer words, for someone who is watching it happen."""
        return event

    def standing(self, state: State) -> Standing | None:
        """Who leads, and what will end the game. By default, whoever has the most points."""
        scores = self.scores(state)
        return by_points(scores) if scores else None

    @abstractmethod
    def reserves(self, state: State) -> tuple[tuple[int, int, int], ...]:
        """By seat, the smalls, mediums and larges in hand."""

    @abstractmethod
    def board(self, state: State) -> dict[str, str]:
        """The occupied squares as short text, such as `{"a2": "2SM"}`."""

    def json_extras(self, state: State) -> dict[str, Any]:
        """Fields of the game's own for a position's JSON form."""
        return {}

    @abstractmethod
    def scene(self, state: State) -> Scene:
        """The state as something to draw."""

    def facing(self, state: State, seat: int) -> int:
        """The clockwise angle by which to turn the board for this seat's eyes."""
        return 0

    @abstractmethod
    def dump(self, state: State) -> Any:
        """The state as JSON data. Databases keep this, so `load` must read it for ever."""

    @abstractmethod
    def load(self, data: Any) -> State:
        """The inverse of `dump`."""

    def setup(self) -> Setup[State] | None:
        """How any position is written and set up. Without it, a game begins only at its start."""
        return None

    def bot(self) -> Bot[State] | None:
        """The game's computer player. Without one, every level plays at random."""
        return None

    def coaching(self, state: State) -> Coaching | None:
        """The goal and the tips for a first game. Without them, a newcomer reads the summary."""
        return None

    def threats(self, state: State, seat: int) -> tuple[str, ...]:
        """The squares of a seat's pieces that one enemy move could take, as the board stands."""
        return ()

    def lesson(self) -> tuple[Exercise, ...]:
        """A short course for a newcomer."""
        return ()

    def variant_lesson(self) -> tuple[Variation, ...]:
        """The exercises that follow it, to teach other options."""
        return ()

    def strategy_lesson(self) -> tuple[Exercise, ...]:
        """A second course, on how to play well."""
        return ()

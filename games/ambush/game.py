"""Ambush behind the interface that every game shares."""

from collections.abc import Mapping
from typing import Any

from games.ambush import notation, rules, wording
from games.ambush.bot import AmbushBot
from games.ambush.coaching import CLIP, COACHING
from games.ambush.events import events
from games.ambush.lesson import LESSON
from games.ambush.menu import menu
from games.ambush.objections import objection
from games.ambush.rules import State
from games.ambush.scene import scene
from games.ambush.setup import AmbushSetup
from games.ambush.strategy_lesson import STRATEGY
from games.ambush.threats import threatened
from games.coaching import Coaching
from games.coasters import GRID
from games.core import Bot, Event, Game, Outcome
from games.lessons import Exercise
from games.menus import Menu
from games.phrases import Phrase, Who, say
from games.pyramids import Reserve
from games.scene import Scene
from games.standing import Standing


class Ambush(Game[State]):
    """Thirty turns of placing pyramids and turning coasters. More captured pips wins."""

    key = "ambush"
    title = "Ambush"
    summary = say("Trap enemy pyramids between two of yours, on a board that turns.")
    minutes = (10, 25)
    try_first = True
    equipment = say("Four coasters, and for each player five pyramids of each size in one colour.")
    endings = {"pips": say("More pips captured"), "tie": say("Equal pips captured")}
    sample = "Sc4 Sd4 Se2 Sd4 Mb5 Sb2 Lb4 Se6 Me3 Me5 Sc3 Mc2 Mc4 Lb3"
    clip = CLIP

    def start(self, seats: int, options: Mapping[str, str]) -> State:
        return State()

    def awaited(self, state: State) -> tuple[int, ...]:
        return (state.mover,)

    def menu(self, state: State, seat: int) -> Menu:
        return menu(state.board, seat, state.reserves[seat - 1], state.locked)

    def provisional_menu(self, state: State, seat: int) -> Menu | None:
        # The lock lasts one turn, so today's will be gone.
        reserve = state.reserves[seat - 1]
        return menu(state.board, seat, reserve, locked=None) if any(reserve) else None

    def spell(self, text: str) -> str:
        return notation.spell(text)

    def move_in_words(self, move: str) -> Phrase:
        return wording.move_in_words(move)

    def objection(self, state: State, seat: int, move: str) -> Phrase:
        return objection(state, move)

    def resolve(self, state: State, moves: Mapping[int, str]) -> tuple[State, tuple[Event, ...]]:
        move = notation.read_move(moves[state.mover])
        after, sandwiches = rules.play(state, move)
        return after, tuple(events(state, move, sandwiches))

    def outcome(self, state: State) -> Outcome | None:
        if state.played < rules.TURNS:
            return None
        low, high = sorted(state.scores)
        if low == high:
            return Outcome("tie", say("The score is level at {score} to {score}", score=high))
        winner = state.scores.index(high) + 1
        phrase = say(
            "{who} captured more pips: {high} to {low}", who=Who(winner), high=high, low=low
        )
        return Outcome("pips", phrase, (winner,))

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def standing(self, state: State) -> Standing:
        return wording.standing(state)

    def reserves(self, state: State) -> tuple[Reserve, ...]:
        return state.reserves

    def board(self, state: State) -> dict[str, str]:
        stacks = zip(GRID.names, state.board, strict=True)
        return {name: notation.write_stack(stack) for name, stack in stacks if stack}

    def scene(self, state: State) -> Scene:
        return scene(state)

    def dump(self, state: State) -> Any:
        return {
            "board": self.board(state),
            "reserves": [list(reserve) for reserve in state.reserves],
            "captures": [list(sizes) for sizes in state.captures],
            "locked": state.locked,
        }

    def load(self, data: Any) -> State:
        stacks = {name: notation.read_stack(text) for name, text in data["board"].items()}
        reserves, captures = data["reserves"], data["captures"]
        return State(
            tuple(map(stacks.get, GRID.names)),
            (tuple(reserves[0]), tuple(reserves[1])),
            (tuple(captures[0]), tuple(captures[1])),
            data["locked"],
        )

    def setup(self) -> AmbushSetup:
        return AmbushSetup()

    def bot(self) -> Bot[State]:
        return AmbushBot()

    def coaching(self, state: State) -> Coaching:
        return COACHING

    def threats(self, state: State, seat: int) -> tuple[str, ...]:
        return tuple(GRID.names[square] for square in sorted(threatened(state, seat)))

    def lesson(self) -> tuple[Exercise, ...]:
        return LESSON

    def strategy_lesson(self) -> tuple[Exercise, ...]:
        return STRATEGY

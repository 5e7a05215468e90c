"""Quicksand behind the interface that every game shares."""

from collections.abc import Mapping
from typing import Any

from games.coaching import Coaching
from games.coasters import GRID
from games.core import Bot, Event, Game, Outcome
from games.lessons import Exercise
from games.menus import Menu
from games.phrases import Phrase, say
from games.pyramids import Reserve
from games.quicksand import notation, rules, wording
from games.quicksand.bot import QuicksandBot
from games.quicksand.coaching import CLIP, COACHING
from games.quicksand.endings import ENDINGS, outcome
from games.quicksand.events import events
from games.quicksand.lesson import LESSON
from games.quicksand.menu import menu
from games.quicksand.objections import objection
from games.quicksand.rules import State
from games.quicksand.scene import scene
from games.quicksand.setup import QuicksandSetup
from games.quicksand.strategy_lesson import STRATEGY
from games.quicksand.threats import threatened
from games.scene import Scene
from games.standing import Standing


class Quicksand(Game[State]):
    """Place or jump, and then turn a coaster. The first to capture fifteen pips wins."""

    key = "quicksand"
    title = "Quicksand"
    summary = say("Jump pyramids to capture them, while the ground turns after every move.")
    minutes = (10, 60)
    settles_ties = True
    equipment = say("Four coasters, and for each player five pyramids of each size in one colour.")
    endings = ENDINGS
    sample = (
        "Lb2/NE90 Le5/SW90 Mc4/SE90 Md2/NW90 Sf1/NE180 Sb5/SE270 "
        "Ma3/NW180 Lf4/SW90 Sd6/SE90 Mc2/NE90"
    )
    clip = CLIP

    def start(self, seats: int, options: Mapping[str, str]) -> State:
        return State()

    def awaited(self, state: State) -> tuple[int, ...]:
        return (state.mover,)

    def menu(self, state: State, seat: int) -> Menu:
        return menu(state)

    def provisional_menu(self, state: State, seat: int) -> Menu | None:
        skipped = state._replace(played=state.played + 1)
        return menu(skipped) if rules.can_move(skipped) else None

    def spell(self, text: str) -> str:
        return notation.spell(text)

    def amend(self, state: State, move: str) -> str:
        # Only a winning jump is on the menu without a turn, and people write one out of habit.
        return notation.without_spin(move)

    def move_in_words(self, move: str) -> Phrase:
        return wording.move_in_words(move)

    def objection(self, state: State, seat: int, move: str) -> Phrase:
        return objection(state, move)

    def resolve(self, state: State, moves: Mapping[int, str]) -> tuple[State, tuple[Event, ...]]:
        move = notation.read_move(moves[state.mover])
        return rules.play(state, move), tuple(events(state, move))

    def outcome(self, state: State) -> Outcome | None:
        return outcome(state)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def standing(self, state: State) -> Standing:
        return wording.standing(state.scores)

    def reserves(self, state: State) -> tuple[Reserve, ...]:
        return state.reserves

    def board(self, state: State) -> dict[str, str]:
        squares = zip(GRID.names, state.board, strict=True)
        return {name: notation.PYRAMID_TEXTS[pyramid] for name, pyramid in squares if pyramid}

    def scene(self, state: State) -> Scene:
        return scene(state)

    def dump(self, state: State) -> Any:
        return {
            "board": self.board(state),
            "reserves": [list(reserve) for reserve in state.reserves],
            "captures": [list(sizes) for sizes in state.captures],
            "played": state.played,
            "quiet": state.quiet,
        }

    def load(self, data: Any) -> State:
        pyramids = {name: notation.PYRAMIDS[text] for name, text in data["board"].items()}
        reserves, captures = data["reserves"], data["captures"]
        return State(
            tuple(map(pyramids.get, GRID.names)),
            (tuple(reserves[0]), tuple(reserves[1])),
            (tuple(captures[0]), tuple(captures[1])),
            data["played"],
            data["quiet"],
        )

    def setup(self) -> QuicksandSetup:
        return QuicksandSetup()

    def bot(self) -> Bot[State]:
        return QuicksandBot()

    def coaching(self, state: State) -> Coaching:
        return COACHING

    def threats(self, state: State, seat: int) -> tuple[str, ...]:
        return tuple(GRID.names[square] for square in sorted(threatened(state, seat)))

    def lesson(self) -> tuple[Exercise, ...]:
        return LESSON

    def strategy_lesson(self) -> tuple[Exercise, ...]:
        return STRATEGY

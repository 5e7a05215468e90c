"""Antshouse behind the interface that all the games share."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.antshouse import commentary, menu, notation, objections, race, recap, scene, wording
from games.antshouse.bot import AntshouseBot
from games.antshouse.coaching import CLIP, coaching
from games.antshouse.course import FACING
from games.antshouse.duels import THROWS
from games.antshouse.lesson import LESSON
from games.antshouse.open_lesson import OPEN_LESSON
from games.antshouse.round import Round, arming_order
from games.antshouse.state import FULL_ARSENAL, GRID, STATES, WEAPON_LETTERS, Arsenal, State
from games.antshouse.story import OUT_OF_ROUNDS
from games.antshouse.strategy_lesson import STRATEGY
from games.coaching import Coaching
from games.core import Event, Game, Option, Outcome, Recap
from games.lessons import Exercise, Variation
from games.menus import Menu
from games.phrases import Phrase, Who, say
from games.races import Lap
from games.scene import Scene
from games.standing import Standing


class Antshouse(Game[State]):
    """A race of ants with sealed orders, by Olle Johansson and Martin Ackerfors."""

    key = "antshouse"
    title = "Antshouse"
    summary = say("Race your ant across the pavement, and pelt the others on the way.")
    seat_counts = (2, 3, 4)
    minutes = (15, 30)
    equipment = say(
        "A chessboard, and paper for the secret orders. Each player needs one colour: five smalls"
        " as cones, four mediums as waters, four larges as glasses, and a marker for the ant."
    )
    # A value is also read alone, in a table's summary, so each says what it is about.
    options = (
        Option(
            "route",
            say("Route"),
            (("return", say("Race there and back")), ("one-way", say("Race one way"))),
        ),
        Option(
            "start",
            say("Start"),
            (("sides", say("Start on a side")), ("corners", say("Start in a corner"))),
        ),
        Option(
            "weapons",
            say("Weapons"),
            (("sealed", say("Aim weapons in secret")), ("open", say("Aim weapons in the open"))),
        ),
    )
    later_options = ("weapons",)
    option_notes = {
        "route": say("One way is shorter: the first ant across wins, and need not come home."),
        "start": say("From a corner, an ant must reach the one square in the opposite corner."),
        "weapons": say(
            "In secret is quicker, since everyone chooses at once. In the open is the designers'"
            " way: players aim in turn, for all to see, and only the ants' steps are secret."
        ),
    }
    alternating = False
    endings = {"finished": say("An ant finished the race"), "round-limit": say("Out of rounds")}
    sample = "1:Ac1 2:Af8 1:d2,Ce6 2:f7,Cd3 1:c3,Cg5 2:f6,Cb4 1:d4 2:f5,Cc5"
    clip = CLIP

    def start(self, seats: int, options: Mapping[str, str]) -> State:
        everyone = tuple(range(1, seats + 1))
        empty = STATES[options.get("weapons", "sealed")](
            options["route"], options["start"], (FULL_ARSENAL,) * seats, everyone
        )
        play = Round(empty, quiet=True)
        play.bring_ants()
        return play.state()

    def awaited(self, state: State) -> tuple[int, ...]:
        return state.awaited

    def menu(self, state: State, seat: int) -> Menu:
        return menu.menu(state, seat)

    def spell(self, text: str) -> str:
        return notation.spell(text)

    def spell_in(self, state: State, text: str) -> str:
        return notation.spell_open(text) if state.weapons_are_open else self.spell(text)

    def move_in_words(self, move: str) -> Phrase:
        return wording.move_in_words(move)

    def objection(self, state: State, seat: int, move: str) -> Phrase:
        return objections.objection(state, seat, move)

    def resolve(self, state: State, moves: Mapping[int, str]) -> tuple[State, tuple[Event, ...]]:
        play = Round(state)
        if state.phase in ("orders", "steps"):
            play.reveal({seat: notation.read_order(seat, moves[seat]) for seat in state.awaited})
        elif state.phase == "weapons":
            (seat,) = state.awaited
            play.arm(notation.read_aim(seat, moves[seat]))
        elif state.phase in ("collision", "conflict"):
            play.throw({seat: THROWS[moves[seat]] for seat in state.awaited})
        else:
            play.pick(notation.read_pick(moves[state.awaited[0]]))
        return play.state(), tuple(play.pavement.events)

    def fix(self, state: State) -> tuple[State, tuple[Event, ...]] | None:
        if state.phase != "steps" or not arming_order(state):
            return None
        play = Round(state)
        play.fix_steps()
        return play.state(), tuple(play.pavement.events)

    def show(self, state: State, moves: Mapping[int, str]) -> tuple[State, tuple[Event, ...]]:
        play = Round(state)
        play.show_steps({seat: notation.read_order(seat, moves[seat]).step for seat in moves})
        return play.state(), tuple(play.pavement.events)

    def without(self, state: State, seats: frozenset[int]) -> tuple[State, tuple[Event, ...], bool]:
        play = Round(state)
        stays_open = play.leave(seats)
        return play.state(), tuple(play.pavement.events), stays_open

    def outcome(self, state: State) -> Outcome | None:
        if state.phase != "over":
            return None
        if not state.winners:
            return Outcome("round-limit", OUT_OF_ROUNDS)
        if len(state.winners) > 1:
            phrase = say("Several ants finished in the same round, and share the win")
        elif state.route == "one-way":
            phrase = say("{who}'s ant reached its goal first", who=Who(state.winners[0]))
        else:
            phrase = say("{who}'s ant brought its load home first", who=Who(state.winners[0]))
        return Outcome("finished", phrase, state.winners)

    def round_number(self, state: State) -> int:
        return state.round

    def begins_round(self, events: tuple[Event, ...]) -> bool:
        return recap.begins_round(events)

    def recap(self, options: Mapping[str, str], events: tuple[Event, ...]) -> Recap:
        return recap.recap(options["start"], events)

    def in_brief(self, event: Event) -> Event:
        return commentary.in_brief(event)

    def race(self, turns: Sequence[tuple[State, tuple[Event, ...]]]) -> tuple[Lap, ...]:
        return race.laps(turns)

    def standing(self, state: State) -> Standing:
        return wording.standing(state)

    def reserves(self, state: State) -> tuple[Arsenal, ...]:
        return state.arsenals

    def board(self, state: State) -> dict[str, str]:
        return scene.board(state)

    def json_extras(self, state: State) -> dict[str, Any]:
        if not state.weapons_are_open:
            return {}
        aims = state.aimed if state.phase == "weapons" else ()
        aimed = {GRID.names[at]: f"{seat}{WEAPON_LETTERS[weapon]}" for weapon, seat, at in aims}
        return {"aimed": dict(sorted(aimed.items()))}

    def scene(self, state: State) -> Scene:
        return scene.scene(state)

    def facing(self, state: State, seat: int) -> int:
        return FACING[seat]

    def dump(self, state: State) -> Any:
        return state.dump()

    def load(self, data: Any) -> State:
        return State.load(data)

    def bot(self) -> AntshouseBot:
        return AntshouseBot()

    def coaching(self, state: State) -> Coaching:
        return coaching(state.route)

    def lesson(self) -> tuple[Exercise, ...]:
        return LESSON

    def strategy_lesson(self) -> tuple[Exercise, ...]:
        return STRATEGY

    def variant_lesson(self) -> tuple[Variation, ...]:
        return OPEN_LESSON

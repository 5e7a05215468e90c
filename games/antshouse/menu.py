"""What a seat may do, as chains of choices."""

from functools import cache

from games.antshouse.duels import THROWS
from games.antshouse.notation import NEW_ANT, NO_STEP, PASS, PUSH
from games.antshouse.pavement import Pavement
from games.antshouse.pieces import THROW_NAMES, WEAPON_NAMES, aiming, ant
from games.antshouse.round import Round
from games.antshouse.state import GRID, WEAPON_LETTERS, WEAPONS, Aim, State
from games.menus import Choice, Menu
from games.phrases import Phrase, Who, say
from games.scene import Piece, Sketch

_SEAL = Choice("button", "seal", "", say("Seal my order"))
_PASS = Choice("button", "pass", PASS, say("Use no weapon"))
_TARGET_PROMPTS = (
    say("Pick where your cone lands"),
    say("Pick where your water lands"),
    say("Pick the square that your glass burns"),
)


def menu(state: State, seat: int) -> Menu:
    """All that an awaited seat may do."""
    if state.phase == "orders":
        pavement = Pavement(state)
        return _steps(pavement, seat, _arming(pavement, seat))
    if state.phase == "steps":
        return _steps(Pavement(state), seat, None)
    if state.phase == "weapons":
        prompt = say("Pick a weapon to set it down in view of all, or use none")
        return Menu(prompt, (_PASS, *_weapons(Pavement(state), seat, "")))
    if state.phase == "collision":
        square = GRID.names[dict(state.ants)[seat]]
        return Menu(say("Duel for {square}: pick your throw", square=square), _throws(seat))
    if state.phase == "conflict":
        return Menu(say("Duel for whose weapon goes first: pick your throw"), _throws(seat))
    if state.phase == "ant":
        return _new_ants(Round(state), seat)
    return _pushes(Round(state))


def _steps(pavement: Pavement, seat: int, arming: Menu | None) -> Menu:
    if steps := pavement.steps(seat):
        origin, piece = pavement.ants[seat], ant(pavement, seat)
        choices = tuple(
            Choice(
                "square",
                GRID.names[to],
                GRID.names[to],
                say("Step to {square}", square=GRID.names[to]),
                arming,
                _journey(piece, origin, to),
            )
            for to in steps
        )
        return Menu(say("Pick where your ant steps"), choices)
    if seat in pavement.ants:
        prompt = say("Your ant is walled in by cones, and will starve")
    else:
        prompt = say("You have no ant this round")
    return Menu(prompt, (Choice("button", "stay", NO_STEP, say("Go on without a step"), arming),))


def _arming(pavement: Pavement, seat: int) -> Menu:
    if weapons := _weapons(pavement, seat, ","):
        return Menu(say("Pick a weapon to use it, or seal your order"), (_SEAL, *weapons))
    return Menu(say("You have no weapons left. Seal your order"), (_SEAL,))


def _weapons(pavement: Pavement, seat: int, joiner: str) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            "stock",
            WEAPON_LETTERS[weapon],
            joiner + WEAPON_LETTERS[weapon],
            WEAPON_NAMES[weapon],
            Menu(
                _TARGET_PROMPTS[weapon],
                tuple(choice for aim, choice in _targets(weapon, seat) if pavement.may_aim(aim)),
            ),
        )
        for weapon in WEAPONS
        if pavement.arsenals[seat - 1][weapon]
    )


@cache
def _targets(weapon: int, seat: int) -> tuple[tuple[Aim, Choice], ...]:
    targets = []
    for square, name in enumerate(GRID.names):
        aim = Aim(weapon, seat, square)
        label = say("Aim at {square}", square=name)
        targets.append((aim, Choice("square", name, name, label, sketch=aiming(aim))))
    return tuple(targets)


@cache
def _throws(seat: int) -> tuple[Choice, ...]:
    return tuple(
        Choice("button", throw, throw, THROW_NAMES[throw], icon=Piece(throw, seat))
        for throw in THROWS.values()
    )


def _new_ants(play: Round, seat: int) -> Menu:
    choices = tuple(
        _pick(
            NEW_ANT,
            square,
            say("Set your ant on {square}", square=GRID.names[square]),
            Sketch(tokens=((GRID.names[square], Piece("ant", seat)),)),
        )
        for square in play.offered()
    )
    return Menu(say("Pick a home square for your new ant"), choices)


def _pushes(play: Round) -> Menu:
    subject = play.subject()
    origin, piece = play.pavement.ants[subject], ant(play.pavement, subject)
    if play.phase == "push":
        prompt = say("Pick where to push {who}'s ant", who=Who(subject))
    else:
        prompt = say("Pick where your water washes {who}'s ant", who=Who(subject))
    choices = tuple(
        _pick(
            PUSH,
            square,
            say("Move {who}'s ant to {square}", who=Who(subject), square=GRID.names[square]),
            _journey(piece, origin, square),
        )
        for square in play.offered()
    )
    return Menu(prompt, choices)


def _pick(letter: str, square: int, label: Phrase, sketch: Sketch) -> Choice:
    return Choice("square", GRID.names[square], letter + GRID.names[square], label, sketch=sketch)


def _journey(piece: Piece, origin: int, to: int) -> Sketch:
    return Sketch(paths=((GRID.names[origin], GRID.names[to]),), tokens=((GRID.names[to], piece),))

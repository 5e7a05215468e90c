"""Antshouse's moves and its standing, in words."""

from games.antshouse.course import GOALS, HOMES
from games.antshouse.notation import NEW_ANT, PASS, PUSH, is_arming, read_aim, read_order
from games.antshouse.pieces import THROW_NAMES
from games.antshouse.state import GRID, LAST_ROUND, State
from games.phrases import Phrase, say, say_count
from games.pyramids import filled
from games.standing import Gauge, Standing, ranked

_CROSSING = GRID.size - 1
# From this many rounds before the draw, it is a likelier end than a win.
_DRAW_IN_SIGHT = 20

_STEP_AND_AIM = (
    say("Step to {to} and aim a cone at {square}"),
    say("Step to {to} and aim water at {square}"),
    say("Step to {to} and aim a glass at {square}"),
)
_AIM = (
    say("Aim a cone at {square}"),
    say("Aim water at {square}"),
    say("Aim a glass at {square}"),
)


def move_in_words(move: str) -> Phrase:
    """A legal move, as one would tell a player to make it."""
    if move in THROW_NAMES:
        return THROW_NAMES[move]
    if move.startswith(NEW_ANT):
        return say("Set a new ant on {square}", square=move[1:])
    if move.startswith(PUSH):
        return say("Move the ant to {square}", square=move[1:])
    if move == PASS:
        return say("No weapon")
    step, aim = (None, read_aim(1, move)) if is_arming(move) else read_order(1, move)
    if aim is None:
        return say("No step") if step is None else say("Step to {square}", square=move)
    square = GRID.names[aim.square]
    if step is None:
        return filled(_AIM[aim.weapon], square=square)
    return filled(_STEP_AND_AIM[aim.weapon], to=GRID.names[step], square=square)


def standing(state: State) -> Standing:
    """The steps that each ant has to go, were nothing in its way."""
    course = _CROSSING if state.route == "one-way" else 2 * _CROSSING
    gauges = []
    for seat in state.remaining:
        steps = _steps_to_go(state, seat, course)
        label = say_count("{count} step to go", "{count} steps to go", steps)
        gauges.append(Gauge(seat, course - steps, course, label))
    return ranked(gauges, _ending(state))


def _steps_to_go(state: State, seat: int, course: int) -> int:
    square = dict(state.ants).get(seat)
    if square is None:
        return course
    if seat in state.winners:
        return 0
    if seat in state.laden:
        return min(GRID.distance(square, home) for home in HOMES[state.start][seat])
    outward = min(GRID.distance(square, goal) for goal in GOALS[state.start][seat])
    return outward + course - _CROSSING


def _ending(state: State) -> Phrase:
    if (left := LAST_ROUND - state.round + 1) <= _DRAW_IN_SIGHT:
        return say_count("A draw in {count} round", "A draw in {count} rounds", left)
    if state.route == "one-way":
        return say("First to the goal wins")
    return say("First home with a load wins")

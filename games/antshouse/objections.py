"""Why a move is not on the menu, in a player's words."""

from games.antshouse.course import HOMES
from games.antshouse.duels import THROWS
from games.antshouse.notation import NEW_ANT, PUSH, is_arming, read_aim, read_order, read_pick
from games.antshouse.pavement import Pavement
from games.antshouse.round import Round
from games.antshouse.state import GRID, Aim, State
from games.phrases import Phrase, Who, say

_NONE_LEFT = (
    say("You have no cones left"),
    say("You have no water left"),
    say("You have no magnifying glasses left"),
)


def objection(state: State, seat: int, move: str) -> Phrase:
    """The reason for refusing a well-spelt move from an awaited seat."""
    if state.phase == "orders":
        return _to_order(Pavement(state), seat, move)
    if state.phase == "steps":
        if is_arming(move) or "," in move:
            return say("Seal your step alone: the weapons come once all the steps are fixed")
        return _to_order(Pavement(state), seat, move)
    if state.phase == "weapons":
        if is_arming(move) and (aim := read_aim(seat, move)):
            return _to_aim(Pavement(state), aim)
        return say("Your step is fixed: now set down a weapon, as in We5, or write pass")
    if state.phase == "ant":
        return _to_new_ant(state, seat, move)
    if state.phase in ("push", "wash"):
        return _to_push(Round(state), move)
    return say("You are in a duel: throw rock, paper or scissors")


def _to_new_ant(state: State, seat: int, move: str) -> Phrase:
    if not move.startswith(NEW_ANT):
        example = NEW_ANT + GRID.names[Round(state).offered()[0]]
        return say("First set a new ant on a home square, as in {example}", example=example)
    square, home = read_pick(move), HOMES[state.start][seat]
    if square not in home:
        return say(
            "A new ant starts at home, on a square from {first} to {last}",
            first=GRID.names[home[0]],
            last=GRID.names[home[-1]],
        )
    return _not_free(Pavement(state), square)


def _to_push(play: Round, move: str) -> Phrase:
    subject = play.subject()
    origin = play.pavement.ants[subject]
    if not move.startswith(PUSH):
        example = PUSH + GRID.names[play.offered()[0]]
        return say(
            "First pick where {who}'s ant goes, as in {example}", who=Who(subject), example=example
        )
    square = read_pick(move)
    if square not in GRID.beside[origin]:
        return say(
            "{who}'s ant must go to a square beside {square}",
            who=Who(subject),
            square=GRID.names[origin],
        )
    return _not_free(play.pavement, square)


def _not_free(pavement: Pavement, square: int) -> Phrase:
    if square in pavement.cones:
        return say("{square} is not free: a cone lies there", square=GRID.names[square])
    return say("{square} is not free: an ant stands there", square=GRID.names[square])


def _to_order(pavement: Pavement, seat: int, move: str) -> Phrase:
    if move in THROWS:
        return say("There is no duel now: give your order for this round")
    if move.startswith(PUSH):
        return say("There is no ant to push now: give your order for this round")
    if move.startswith(NEW_ANT):
        if seat in pavement.ants:
            return say("You already have an ant: give your order for this round")
        return say("Your home had no free square, so you go without an ant this round")
    step, aim = read_order(seat, move)
    steps = pavement.steps(seat)
    step_is_legal = step in steps if steps else step is None
    return _to_aim(pavement, aim) if aim and step_is_legal else _to_step(pavement, seat, step)


def _to_step(pavement: Pavement, seat: int, step: int | None) -> Phrase:
    if seat not in pavement.ants:
        return say("You have no ant this round: write - in place of a step")
    if not pavement.steps(seat):
        return say("Your ant is walled in by cones: write - in place of a step")
    origin = pavement.ants[seat]
    if step is None or step == origin:
        return say("Your ant must step to a square beside {square}", square=GRID.names[origin])
    if step not in GRID.beside[origin]:
        return say(
            "An ant steps one square, and {square} is not beside {origin}",
            square=GRID.names[step],
            origin=GRID.names[origin],
        )
    return say("The cone on {square} blocks the way", square=GRID.names[step])


def _to_aim(pavement: Pavement, aim: Aim) -> Phrase:
    if not pavement.arsenals[aim.seat - 1][aim.weapon]:
        return _NONE_LEFT[aim.weapon]
    square = GRID.names[aim.square]
    if aim.square == pavement.ants.get(aim.seat):
        return say("You cannot aim at {square}, where your own ant stands", square=square)
    if aim.square in pavement.claimed:
        return say("Another weapon was set down on {square} this round", square=square)
    return say("Only a magnifying glass may be aimed at the cone on {square}", square=square)

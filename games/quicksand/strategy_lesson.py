"""How to play Quicksand well: the designer's advice, where `docs/learning.md` bears it out.

`tests/games/test_strategy.py` has the engine confirm each step.
"""

from games.coasters import DESTINATIONS
from games.lessons import Exercise
from games.phrases import Phrase, say
from games.position import Turn
from games.pyramids import MEDIUM, SMALL
from games.quicksand.lesson import undisturbed
from games.quicksand.mistakes import fewer_pips_than, left_in_danger, move_of
from games.quicksand.rules import Placement, Pyramid, State, jumpers

_BLUE = 2


def _no_safe_capture(turn: Turn) -> Phrase | None:
    return fewer_pips_than(1)(turn) or left_in_danger(turn)


def _no_safe_threat(turn: Turn) -> Phrase | None:
    action, spin = move_of(turn)
    if not (isinstance(action, Placement) and action.size == SMALL and spin):
        return say(
            "Place a small. It needs only one pyramid to jump, and costs least if it is lost."
        )
    state: State = turn.position.state
    small = DESTINATIONS[spin][action.square]
    as_if_red_moved_again = state._replace(played=state.played + 1)
    threatens = any(
        state.board[hop.run[0]] == Pyramid(_BLUE, MEDIUM)
        for origin, _, hops in jumpers(as_if_red_moved_again)
        for hop in hops
        if origin == small
    )
    if danger := left_in_danger(turn):
        return danger
    if not threatens:
        return say("Your small must end up beside the medium, with an empty square behind that.")
    return None


STRATEGY = (
    Exercise(
        title=say("Strong, and dear"),
        explanation=say(
            "A large wins about twice as many pips as a smaller pyramid does, but losing it costs "
            "3. Do not rush your larges out, and look where each one lands."
        ),
        task=say("Capture, and leave Blue nothing to capture."),
        moves=undisturbed("Me2 Lf1 Lc2 Ld2"),
        answer="e2-b2/NE90",
        mistake=_no_safe_capture,
        praise=say("Your large could have captured too, but Blue would have taken it in return."),
    ),
    Exercise(
        title=say("A medium needs a crowd"),
        explanation=say(
            "A medium must jump two, so on an open board it can seldom move. A small may stand "
            "right beside it, unless that gives it a second pyramid to jump."
        ),
        task=say("Threaten the medium with a small, and leave Blue nothing to capture."),
        moves=undisturbed("Ma1 Me2 Sb5 Ld4"),
        answer="Sf1/NW90",
        mistake=_no_safe_threat,
        praise=say("You can jump the medium, and it cannot jump you. Blue has to see to that."),
    ),
    Exercise(
        title=say("Corners, not centres"),
        explanation=say(
            "No turn moves a coaster’s centre, or parts it from its neighbours. A pyramid there is "
            "in far more danger than on a coaster’s corner, which a turn can carry away."
        ),
        task=say("Capture, and leave Blue nothing to capture."),
        moves=undisturbed("La3 Md4 Lf2 Mb3 Sb5 Sf5"),
        answer="a3-c3/NE90",
        mistake=_no_safe_capture,
        praise=say(
            "You stopped on a corner. One hop more, and no turn could have saved your large."
        ),
    ),
    Exercise(
        title=say("Stepping stones"),
        explanation=say(
            "Keep your pyramids close to your larges. A large can hop over them to reach "
            "enemies that seem far away."
        ),
        task=say("Capture 5 pips with your large."),
        moves=undisturbed("Se1 Lb3 Md3 Ma3 Le2 Mf4"),
        answer="e2-c4-a2-a4/NE90",
        mistake=fewer_pips_than(5),
        praise=say("Your large crossed the board, and your medium is back in your store."),
    ),
)

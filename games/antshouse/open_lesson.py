"""Two more exercises, for the designers' way: weapons set down in view of all."""

from games.antshouse.notation import read_aim
from games.antshouse.state import GLASS, GRID, WATER, Aim, State
from games.lessons import Exercise, Variation
from games.phrases import Phrase, say
from games.position import Turn

_RED = 1
_OPEN = (("weapons", "open"),)
_FIRST_ROUND = "1:Ad1 2:Af8 1:d2 2:f7 1:pass 2:pass"


def _aim(turn: Turn) -> Aim | None:
    return read_aim(_RED, turn.moves[-1].partition(":")[2])


def _not_dodged(turn: Turn) -> Phrase | None:
    state: State = turn.position.state
    if _RED in dict(state.ants):
        return None
    if (aim := _aim(turn)) and aim.weapon == WATER:
        return say("That water did not reach your ant. Aim beside d3, where it is going.")
    return say("Your ant stepped under the glass. Only water lands in time to move it.")


def _not_held(turn: Turn) -> Phrase | None:
    aim = _aim(turn)
    if aim is None or GRID.names[aim.square] != "d4":
        return say("Blue can still aim a glass at d4. Set a weapon of your own on that square.")
    if aim.weapon == GLASS:
        return say("Your own glass would burn your ant. Use a weapon that does it no harm.")
    return None


OPEN_LESSON = (
    Variation(
        _OPEN,
        Exercise(
            title=say("Aim weapons in the open"),
            explanation=say(
                "So far, weapons were sealed with the step, which is this site's shortcut. The"
                " designers fix the steps in secret first. Then each player in turn sets a weapon"
                " down for all to see. It is offered under Variants."
            ),
            task=say("Your step to d3 is fixed, and Blue has aimed a glass there. Save your ant."),
            moves=f"{_FIRST_ROUND} 1:d3 2:f6 2:Gd3",
            answer="Wc2",
            mistake=_not_dodged,
            praise=say("You saw the glass coming, and washed your ant out of its way."),
        ),
    ),
    Variation(
        _OPEN,
        Exercise(
            title=say("Hold a square"),
            explanation=say(
                "An open weapon holds its square: no other may be set down there in that round."
                " Players take turns to go first, and this round you do."
            ),
            task=say("Your step to d4 is fixed. Make sure that no glass can be aimed there."),
            moves=f"{_FIRST_ROUND} 1:d3 2:f6 2:pass 1:pass 1:d4 2:f5",
            answer="Cd4",
            mistake=_not_held,
            praise=say("No glass can land on d4 now, though Blue may guess where you are going."),
        ),
    ),
)

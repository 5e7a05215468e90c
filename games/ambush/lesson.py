"""Ambush's lesson. Most positions are the designers' own examples, with the learner as Red."""

from games.ambush.mistakes import no_capture_by_placing, no_capture_by_turning, not_placed
from games.lessons import Exercise
from games.phrases import say

LESSON = (
    Exercise(
        title=say("Trees"),
        explanation=say(
            "Your pyramids stand in five trees: a small on a medium on a large. "
            "Each turn uses up the top of one tree, so you start with a small."
        ),
        task=say("Place a small on any square."),
        moves="",
        answer="Sc3",
        mistake=not_placed,
        praise=say("That uncovered a medium, which you may use from your next turn on."),
    ),
    Exercise(
        title=say("The sandwich"),
        explanation=say(
            "You capture an enemy by getting it between two of your own pyramids, "
            "all three side by side in a straight line."
        ),
        task=say("Capture the blue small."),
        moves="Sb2 Sc2",
        answer="Sd2",
        mistake=no_capture_by_placing,
        praise=say("You score its pip. After 30 turns, whoever has captured more pips wins."),
    ),
    Exercise(
        title=say("Strength"),
        explanation=say(
            "A small has 1 pip, a medium 2 and a large 3. "
            "Your two ends together must be stronger than the middle."
        ),
        task=say("Capture the blue large."),
        moves="S/NE90 S/NW90 Mb1 M/NW90 S/NE90 Lb2",
        answer="Mb3",
        mistake=no_capture_by_placing,
        praise=say("Together your ends beat 3, and a large scores 3 pips."),
    ),
    Exercise(
        title=say("Diagonals"),
        explanation=say(
            "A sandwich may also run along a diagonal. "
            "Only its two ends count: your other neighbours add nothing."
        ),
        task=say("Capture the blue large."),
        moves="Sc1 S/NW90 Ma1 M/NE90 S/NW90 Lb2",
        answer="Mc3",
        mistake=no_capture_by_placing,
        praise=say("Each line is judged by itself, so look for the one with your strongest end."),
    ),
    Exercise(
        title=say("Two at once"),
        explanation=say("A pyramid that you place captures in every sandwich that it completes."),
        task=say("Capture both blue pyramids with one move."),
        moves="S/NE90 Sb3 Mc3 Ma2 La1 S/NE90",
        answer="Sa3",
        mistake=no_capture_by_placing,
        praise=say("One small closed two sandwiches, and scored 3 pips."),
    ),
    Exercise(
        title=say("Stacks"),
        explanation=say(
            "You may play on top of your own stack. Its strength is the pips that still show: "
            "a pyramid covers every smaller one below it. A sandwich strikes only when you play "
            "on one of its ends, so stepping between two enemies is safe."
        ),
        task=say("Capture the top of the blue stack."),
        moves=("S/NE90 S/NW90 Mb1 M/NE90 Sb1 S/NE90 Mb3 Lb2 L/NE90 Mb2 S/NE90 Sb2 Sb3 S/NE90"),
        answer="Sb3",
        mistake=no_capture_by_placing,
        praise=say("A stack loses only its top. Play on an end again to take the next pyramid."),
    ),
    Exercise(
        title=say("Turning a coaster"),
        explanation=say(
            "Instead of placing a pyramid, you may pay it to turn a coaster: any but the one "
            "that was just turned. The sandwiches that the turn makes capture at once."
        ),
        task=say("Turn a coaster to capture the blue small."),
        moves="Sb2 Sc2 Se1 S/NW90",
        answer="S/SE90",
        mistake=no_capture_by_turning,
        praise=say("The coaster carried your small into line. Blue cannot turn it straight back."),
    ),
    Exercise(
        title=say("Who captures first"),
        explanation=say(
            "A turn can make sandwiches for both players. You choose whose go first, "
            "and the other player's then capture only if they still win."
        ),
        task=say("Turn a coaster to capture a blue small, and lose nothing."),
        moves="Sb2 Sc2 Se1 Se2",
        answer="S/SE90",
        mistake=no_capture_by_turning,
        praise=say("Going first took an end of Blue's sandwich away. You are ready for a game."),
    ),
)

"""Quicksand's lesson. The jumps are the designers' own examples, with the learner as Red."""

from games.lessons import Exercise
from games.phrases import say
from games.quicksand.mistakes import (
    fewer_pips_than,
    left_in_danger,
    not_carried_to_a3,
    nothing_returned,
)
from games.quicksand.rules import WINNING_SCORE


def undisturbed(actions: str) -> str:
    """Moves that all turn the NW coaster, where at most its centre is in use."""
    return " ".join(f"{action}/NW90" for action in actions.split())


LESSON = (
    Exercise(
        title=say("Place, then turn"),
        explanation=say(
            "A move has two parts. First place a pyramid of any size on an empty square. "
            "Then you must turn one of the four coasters, with all that stands on it."
        ),
        task=say("Place any pyramid, then turn a coaster to carry your large from a1 to a3."),
        moves=undisturbed("La1 Me5"),
        answer="Se2/SW90",
        mistake=not_carried_to_a3,
        praise=say("The ground shifts like this after every move."),
    ),
    Exercise(
        title=say("A small jumps one"),
        explanation=say(
            "Instead of placing, you may jump over a neighbour, in any direction, to the empty "
            "square behind it. A small jumps exactly one pyramid, of any size."
        ),
        task=say("Capture the blue large, then turn any coaster."),
        moves=undisturbed("Sa1 Lb2"),
        answer="a1-c3/NE90",
        mistake=fewer_pips_than(3),
        praise=say("You score its 3 pips. A medium is worth 2, and a small 1."),
    ),
    Exercise(
        title=say("A medium jumps two"),
        explanation=say(
            "A medium must jump exactly two pyramids. One hop can pass over both "
            "when they stand side by side in a line."
        ),
        task=say("Capture both blue pyramids."),
        moves=undisturbed("Ma1 Sb1 Sb5 Mc1"),
        answer="a1-d1/NE90",
        mistake=fewer_pips_than(3),
        praise=say("With only one of them there, your medium could not have jumped at all."),
    ),
    Exercise(
        title=say("Changing direction"),
        explanation=say(
            "A jump may be a chain of hops, and each hop may take a new direction. "
            "No pyramid is jumped twice."
        ),
        task=say("Capture 4 pips with your medium."),
        moves=undisturbed("Ma1 Sb1 Sb5 Sb2 Se6 Lc2"),
        answer="a1-c1-c3/NE90",
        mistake=fewer_pips_than(4),
        praise=say("A small and a large, in two hops around a corner."),
    ),
    Exercise(
        title=say("A large jumps up to three"),
        explanation=say("A large may jump one, two or three pyramids, and may stop after any hop."),
        task=say("Capture all three blue pyramids."),
        moves=undisturbed("La1 Sb1 Sb5 Sc2 Se6 Md3"),
        answer="a1-c1-c3-e3/NE90",
        mistake=fewer_pips_than(4),
        praise=say("A large is the best jumper, and also the richest prize."),
    ),
    Exercise(
        title=say("Jumping your own"),
        explanation=say(
            "You may jump your own pyramids too. They score nothing, and go back to your store. "
            "That matters: a player who can neither place nor jump loses."
        ),
        task=say("Capture the blue small, and take your large back into store."),
        moves=undisturbed("Ma1 Sc1 Lb1 Se5"),
        answer="a1-d1/NE90",
        mistake=nothing_returned,
        praise=say("Your own large made up the two that a medium must jump."),
    ),
    Exercise(
        title=say("Getting away"),
        explanation=say(
            "Blue's small threatens to jump your medium. You can fill the square where it would "
            "land, or turn a coaster to carry the two apart."
        ),
        task=say("Make a move that leaves Blue nothing to capture."),
        moves=undisturbed("Mc3 Sd3"),
        answer="Sf6/SW180",
        mistake=left_in_danger,
        praise=say("Before you turn a coaster, always look at what it brings together."),
    ),
    Exercise(
        title=say("Fifteen pips"),
        explanation=say(
            "The first player to capture 15 pips wins at once, without turning a coaster. "
            "You have 12."
        ),
        task=say("Win the game."),
        moves=undisturbed("La1 Lb1 Sb5 Lc1 Sa3 Ld1 a1-e1 Le2 e1-e3 Ld3 Sa1 Se4"),
        answer="e3-c3",
        mistake=fewer_pips_than(WINNING_SCORE),
        praise=say("That is the whole game. You are ready to play one."),
    ),
)

"""Quicksand for someone who has read nothing."""

from games.coaching import Clip, Coaching
from games.phrases import say

CLIP = Clip("Lb2/NE90 Se2/NW90", "Mb5/SE90 Mc3/NW90 b2-d4/NE90")

COACHING = Coaching(
    goal=(
        say("Jump over enemy pyramids to capture them."),
        say("Each turn, place a pyramid or jump. Then turn a coaster: a quarter of the board."),
        say("Pips are a pyramid's dots. Be the first to capture 15 pips."),
    ),
    tips={
        "start": say(
            "Jump over enemy pyramids to capture them. The first to capture 15 pips, or dots, wins."
        ),
        "first:square": say(
            "A ringed pyramid can jump. A small must pass over one pyramid, a medium two, "
            "and a large up to three."
        ),
        "first:stock": say(
            "Your store holds smalls of 1 pip, mediums of 2 and larges of 3. "
            "Pick one, then any empty square."
        ),
        "next:tile": say(
            "Each quarter of the board is a coaster. Every move ends by turning one, "
            "even an empty one."
        ),
        "event:jump": say(
            "A jump! It passes over pyramids in a straight line, "
            "and lands on the empty square just beyond them."
        ),
        "event:capture": say(
            "A capture! An enemy pyramid that is jumped leaves the board, and its pips score."
        ),
        "event:return": say(
            "A player's own pyramid that is jumped goes back to their store, to be placed again."
        ),
        "event:turn": say(
            "A coaster, a quarter of the board, turned with all that stood on it. "
            "That ends every move."
        ),
    },
)

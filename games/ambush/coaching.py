"""Ambush for someone who has read nothing."""

from games.coaching import Clip, Coaching
from games.phrases import say

CLIP = Clip("Se2 Sf2", "Mc4 Sd4 Le4 Mb2 S/SE270")

COACHING = Coaching(
    goal=(
        say("Trap an enemy pyramid between two of yours to capture it."),
        say("Each turn, place a pyramid, or turn a coaster: a quarter of the board."),
        say("Pips are a pyramid's dots. Capture the most pips to win."),
    ),
    tips={
        "start": say(
            "Trap an enemy pyramid between two of yours to capture it. "
            "Capture the most pips, or dots, to win."
        ),
        "picked:stock:S": say(
            "Your pyramids wait below in trees: a small on a medium on a large. "
            "You can play only a tree's top."
        ),
        "next:tile": say(
            "Each quarter of the board is a coaster. Place your pyramid, "
            "or give it up to turn one by its round button."
        ),
        "next:button": say(
            "This turn springs traps for both of you. Whoever captures first may break the other's."
        ),
        "event:capture": say(
            "A capture! Two ends of a line that are stronger together take the top pyramid "
            "between them, and score its pips."
        ),
        "event:turn": say(
            "The coaster turned with its pyramids, and stays locked for one turn. "
            "Any trap that it made captures at once."
        ),
        "event:place": say(
            "The number on a square is its strength: the pips that show. "
            "Stack a pyramid on your own to change it."
        ),
    },
)

"""The rungs of a ladder, and their names."""

from typing import NamedTuple

from games.engine.habits import Habits
from games.phrases import Phrase, say

#: The levels that every game has.
LEVELS = ("random", "easy", "medium", "hard")

NAMES = {
    "random": say("Random"),
    "beginner": say("Beginner"),
    "easy": say("Easy"),
    "casual": say("Casual"),
    "steady": say("Steady"),
    "careful": say("Careful"),
    "medium": say("Medium"),
    "sharp": say("Sharp"),
    "tough": say("Tough"),
    "hard": say("Hard"),
    "fierce": say("Fierce"),
    "master": say("Master"),
    "expert": say("Expert"),
}

#: A larger lead shortens a search no further, or a strong level would miss a simple win.
_MOST_LEAD = 3
#: A stretched search still ends well within a bot's time.
_MOST_NODES = 3_000_000


class Level(NamedTuple):
    """How far a player sees, and how often its attention slips, as a person's does."""

    #: How many nodes it searches. `None` is until its time is up.
    nodes: int | None
    depth: int | None = None
    #: How often it looks at the reply to its move, while the score is level.
    care: float = 1.0
    #: When it does not, how often it still notices what it could capture.
    greed: float = 1.0
    #: It misjudges each move by up to this much. A pip is worth 100.
    haze: int = 0
    #: How much of its care each pip of lead takes away, and each pip behind adds.
    ease: float = 0.0
    #: Each pip behind multiplies its nodes by this, and each pip of lead divides them.
    stretch: float = 1.0
    #: How it searches, if not as its bot does.
    habits: Habits | None = None

    def care_at(self, lead: int) -> float:
        """How often it looks at the reply, when so many pips ahead."""
        return self.care - self.ease * lead

    def nodes_at(self, lead: int) -> int | None:
        """How many nodes it searches, when so many pips ahead."""
        if self.nodes is None or self.stretch == 1:
            return self.nodes
        return min(round(self.nodes / self.stretch ** min(lead, _MOST_LEAD)), _MOST_NODES)


def level_name(level: str) -> Phrase:
    """What players call a level."""
    return NAMES[level]

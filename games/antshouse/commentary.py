"""Each event in a few words, for someone who is watching it happen on the board."""

from games.core import Event
from games.phrases import say

#: By kind. Each takes its blanks from the event's own phrase.
_LINES = {
    "ant": say("{who} sets an ant down at home"),
    "removed": say("{who}'s ant is taken off the pavement"),
    "orders": say("The orders for round {round} are shown"),
    "steps": say("The ants step"),
    "starved": say("{who}'s ant has nowhere to go, and starves"),
    "collision": say("{who} and {last} collide, and must duel"),
    "push": say("{who} pushes {victim}'s ant away"),
    "cone": say("{who} drops a cone"),
    "water": say("{who}'s water washes {victim}'s ant away"),
    "blocked": say("{who}'s water cannot move {victim}'s ant"),
    "hit": say("{who}'s water lands right on {victim}'s ant"),
    "glass": say("{who}'s glass kills {victim}'s ant"),
    "burnt": say("{who}'s glass burns a cone"),
    "load": say("{who} picks up the load at the goal"),
}
_ON_OWN_ANT = {
    "water": say("{who}'s water washes their own ant away"),
    "blocked": say("{who}'s water cannot move their own ant"),
    "hit": say("{who}'s water lands right on their own ant"),
    "glass": say("{who} loses an ant to their own glass"),
}
AIMS = {
    "cone": say("{who} aims a cone"),
    "water": say("{who} aims water"),
    "glass": say("{who} aims a glass"),
}
#: By kind, and then by the weapon that the event shows.
_WEAPON_LINES = {
    "aim": AIMS,
    "miss": {
        "cone": say("{who} misses with a cone"),
        "water": say("{who} misses with water"),
        "glass": say("{who} misses with a glass"),
    },
}
_HOME = say("{who} brings the load home")


def in_brief(event: Event) -> Event:
    """The same event, in words that name no square."""
    kind, phrase, sketch = event
    line, fillers = _LINES.get(kind), dict(phrase.fillers)
    if kind in _WEAPON_LINES:
        line = _WEAPON_LINES[kind][sketch.tokens[0][1].shape]
    elif kind in _ON_OWN_ANT and fillers["who"] == fillers["victim"]:
        line = _ON_OWN_ANT[kind]
    elif kind == "win" and "square" in fillers:
        line = _HOME
    if line is None:
        return event
    blanks = tuple(each for each in phrase.fillers if f"{{{each[0]}}}" in line.template)
    return Event(kind, line._replace(fillers=blanks), sketch)

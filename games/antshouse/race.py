"""A game round by round. Like `fortunes`, it reads stored events by their kinds and blanks."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.antshouse.fortunes import Fortunes
from games.antshouse.pieces import WEAPON_NAMES, WEAPON_SHAPES
from games.antshouse.state import State
from games.antshouse.wording import standing
from games.core import Event
from games.phrases import Phrase, Who, say
from games.pyramids import filled
from games.races import Lap, Shot

#: The kinds of event that say what came of a weapon.
_EFFECTS = ("miss", "cone", "water", "glass", "burnt")
_MISSES = (say("{who}'s cone misses"), say("{who}'s water misses"), say("{who}'s glass misses"))

#: Each with the turn in which it happened.
_Events = list[tuple[int, Event]]


def laps(turns: Sequence[tuple[State, tuple[Event, ...]]]) -> tuple[Lap, ...]:
    """The start, and each round whose orders have been shown."""
    rounds: dict[int, _Events] = {}
    ends, number = {0: 0}, 0
    for ply, (_state, events) in enumerate(turns):
        if orders := next((event for event in events if event.kind == "orders"), None):
            number = _blanks(orders)["round"]
        elif not number or turns[ply - 1][0].round > number:
            continue  # Between two rounds.
        rounds.setdefault(number, []).extend((ply, event) for event in events)
        ends[number] = ply
    return tuple(
        Lap(number, ply, _to_go(turns[ply][0]), tuple(_shots(rounds.get(number, []))))
        for number, ply in ends.items()
    )


def _to_go(state: State) -> dict[int, int]:
    return {gauge.seat: (gauge.target or 0) - gauge.value for gauge in standing(state).gauges}


def _shots(events: _Events) -> Iterator[Shot]:
    fortunes = Fortunes(event for _ply, event in events)
    effects: dict[int, _Events] = {}
    for ply, event in events:
        if event.kind in _EFFECTS:
            effects.setdefault(_blanks(event)["who"].seat, []).append((ply, event))
    for seat, own in effects.items():
        aimed = fortunes[seat].weapon
        assert aimed
        weapon = WEAPON_SHAPES.index(aimed[1].shape)
        is_hit, verdict = _verdict(Who(seat), weapon, [event for _ply, event in own])
        yield Shot(own[-1][0], seat, WEAPON_NAMES[weapon], is_hit, verdict)


def _verdict(who: Who, weapon: int, effects: Sequence[Event]) -> tuple[bool, Phrase]:
    """Washing one's own ant is a way to move it, and so a hit. Burning it is not."""
    struck = (event for event in effects if event.kind in ("water", "glass"))
    victims = tuple(_blanks(event)["victim"] for event in struck)
    match effects[0].kind:
        case "cone":
            return True, say("{who}'s cone lands", who=who)
        case "water" if victims == (who,):
            return True, say("{who}'s water moves their own ant", who=who)
        case "water":
            return True, say("{who}'s water hits {victims}", who=who, victims=victims)
        case "glass" if victims == (who,):
            return False, say("{who}'s glass kills their own ant", who=who)
        case "glass":
            return True, say("{who}'s glass hits {victims}", who=who, victims=victims)
        case "burnt":
            return True, say("{who}'s glass burns a cone", who=who)
    return False, filled(_MISSES[weapon], who=who)


def _blanks(event: Event) -> dict[str, Any]:
    return dict(event.phrase.fillers)

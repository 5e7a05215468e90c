"""A round that takes several turns, gathered so that it can be shown as one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from games.core import Event, Game, Recap
from games.position import Position, Turn

Events = tuple[Event, ...]


def carried_over(game: Game[Any], told: Iterable[Event], events: Events) -> Events:
    """Of a round's events `told` so far, those that a turn with these `events` follows on from."""
    # Each is kept once, since a duel can be tied for ever.
    return tuple(dict.fromkeys(told)) if events and not game.begins_round(events) else ()


def earlier_events(game: Game[Any], latest_first: Iterable[Events]) -> Events:
    """What the latest of some turns follows on from. They are read only as far as needed."""
    turns: list[Events] = []
    for events in latest_first:
        turns.append(events)
        if game.begins_round(events):
            break
    return tuple(dict.fromkeys(event for events in turns[:0:-1] for event in events))


def recap(position: Position, events: Events) -> Recap:
    """A round's events so far, summed up. Any position of the game will do."""
    return position.game.recap(dict(position.options), events)


def last_recap(turns: Sequence[Turn]) -> Recap:
    """The round as far as the last of these turns."""
    if not turns:
        return Recap(())
    last = turns[-1]
    earlier = earlier_events(last.position.game, (turn.events for turn in reversed(turns)))
    return recap(last.position, earlier + last.events)


def each_recap(position: Position, turns: Iterable[Events], told: Events = ()) -> Iterator[Recap]:
    """The round as far as each turn, where `told` of it came before the first."""
    for events in turns:
        told = carried_over(position.game, told, events) + events
        yield recap(position, told)

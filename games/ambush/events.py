"""An Ambush turn, told step by step."""

from collections.abc import Iterator

from games.ambush.rules import Move, Placement, Sandwich, State, Turning, beheaded, topped
from games.ambush.scene import pile
from games.coasters import GRID
from games.core import Event
from games.phrases import Who, say
from games.pyramids import LARGE, MEDIUM, PLACED, SMALL, filled
from games.scene import Sketch

_PAID = {
    SMALL: say("{who} pays a small to turn coaster {coaster} by {angle}°"),
    MEDIUM: say("{who} pays a medium to turn coaster {coaster} by {angle}°"),
    LARGE: say("{who} pays a large to turn coaster {coaster} by {angle}°"),
}
_CAPTURED = {
    SMALL: say("{who} captures a small on {square}, between {first} and {last}: {comparison}"),
    MEDIUM: say("{who} captures a medium on {square}, between {first} and {last}: {comparison}"),
    LARGE: say("{who} captures a large on {square}, between {first} and {last}: {comparison}"),
}


def events(before: State, move: Move, sandwiches: list[Sandwich]) -> Iterator[Event]:
    """The move itself, and then each capture that it brought."""
    if isinstance(move, Placement):
        yield _placed(before, move)
    else:
        yield from _turned(Who(before.mover), move)
    yield from map(_captured, sandwiches)


def _placed(before: State, move: Placement) -> Event:
    name = GRID.names[move.square]
    stack = topped(before.board[move.square], before.mover, move.size)
    phrase = filled(PLACED[move.size], who=Who(before.mover), square=name)
    return Event("place", phrase, Sketch(piles=((name, pile(stack)),), marks=((name, "played"),)))


def _turned(who: Who, move: Turning) -> Iterator[Event]:
    phrase = filled(_PAID[move.size], who=who, coaster=move.spin.coaster, angle=move.spin.angle)
    yield Event("turn", phrase, move.spin.sketch())
    if move.yields:
        yield Event("yield", say("{who} lets the opponent capture first", who=who))


def _captured(sandwich: Sandwich) -> Event:
    first, square, last = (GRID.names[square] for square in sandwich.line)
    phrase = filled(
        _CAPTURED[sandwich.prize],
        who=Who(sandwich.captor),
        square=square,
        first=first,
        last=last,
        comparison=say(
            "{first} + {last} beats {middle}",
            first=sandwich.first.strength,
            last=sandwich.last.strength,
            middle=sandwich.middle.strength,
        ),
    )
    rest = beheaded(sandwich.middle)
    sketch = Sketch(piles=((square, pile(rest) if rest else None),), marks=((square, "taken"),))
    return Event("capture", phrase, sketch)

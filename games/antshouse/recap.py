"""A round at a glance: for each ant, one sentence that names no square, and a drawing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.antshouse.commentary import AIMS
from games.antshouse.course import GOALS, HOMES
from games.antshouse.fortunes import Fortune, Fortunes
from games.antshouse.state import GRID
from games.core import RECAP, Event, Recap
from games.endings import ABORT, DRAW, LEAVE
from games.phrases import Phrase, Who, say
from games.pyramids import filled
from games.scene import Journey, Mark, Piece, Sketch

#: Events that are about no one ant, and so keep a line of their own.
_ASIDES = (LEAVE, DRAW, ABORT, "round-limit")
#: So do these, but only while the round stands at them.
_PASSING = ("fixed", "conflict", "tie", "duel")

# Each of these goes forward, sideways and back.
_STEPS = (say("{who} steps forward"), say("{who} steps sideways"), say("{who} steps back"))
_PUSHES = (
    say("{who} is pushed forward by {other}"),
    say("{who} is pushed aside by {other}"),
    say("{who} is pushed back by {other}"),
)
_WASHES = (
    say("{who} is washed forward by {other}'s water"),
    say("{who} is washed aside by {other}'s water"),
    say("{who} is washed back by {other}'s water"),
)
_OWN_WASHES = (
    say("{who} is washed forward by their own water"),
    say("{who} is washed aside by their own water"),
    say("{who} is washed back by their own water"),
)


def begins_round(events: Sequence[Event]) -> bool:
    """New ants are shown with the round that killed the old ones, which is still news."""
    return events[0].kind in ("orders", "fixed")


def recap(start: str, events: tuple[Event, ...]) -> Recap:
    """The events of a round so far, as one for each seat that has had a part in it."""
    if not (title := _title(events)):
        return Recap(events)
    fortunes = Fortunes(events)
    deeds = {seat: _deed(start, fortune) for seat, fortune in sorted(fortunes.items())}
    named = {thrower for _phrase, thrower in deeds.values()}
    told = [
        Event(RECAP, _sentence(fortunes[seat], deed, seat in named), _sketch(fortunes[seat]))
        for seat, (deed, _thrower) in deeds.items()
    ]
    told += (event for event in events if event.kind in _ASIDES)
    if events[-1].kind in _PASSING:
        told.append(events[-1])
    return Recap(tuple(told), title)


def _title(events: Sequence[Event]) -> Phrase | None:
    """Nothing, for events that do not go back to where their round began."""
    if orders := next((event for event in events if event.kind == "orders"), None):
        return say("Round {round}", round=dict(orders.phrase.fillers)["round"])
    if events and events[0].kind == "fixed":
        return say("The weapons go down")
    if events and all(event.kind in ("ant", "no-ant", "removed", *_ASIDES) for event in events):
        return say("The ants line up")
    return None


def _deed(start: str, ant: Fortune) -> tuple[Phrase | None, int]:
    """The weightiest thing that befell an ant, and the seat whose weapon that names, if any."""
    who = Who(ant.seat)
    if "removed" in ant.met:
        return say("{who}'s ant is taken off the pavement", who=who), 0
    if "orders" not in ant.met:
        return None, 0
    if ant.killer:
        return _burnt(ant), ant.killer
    if "win" in ant.met and ant.was_laden:
        return say("{who} brings the load home", who=who), 0
    if "load" in ant.met:
        return say("{who} picks up the load at the goal", who=who), 0
    if "starved" in ant.met and ant.way:
        return say("{who} starves for want of a free square after a duel", who=who), 0
    if "starved" in ant.met:
        return say("{who} starves behind a wall of cones", who=who), 0
    if not ant.way:
        return say("{who} has no ant", who=who), 0
    return _moved(ant, _direction(start, ant)), ant.washer


def _burnt(ant: Fortune) -> Phrase:
    who, other = Who(ant.seat), Who(ant.killer)
    if ant.killer == ant.seat:
        return say("{who} loses an ant to their own glass", who=who)
    if ant.was_laden:
        return say("{who} loses a laden ant to {other}'s glass", who=who, other=other)
    return say("{who} loses an ant to {other}'s glass", who=who, other=other)


def _moved(ant: Fortune, direction: int) -> Phrase:
    who, victor, washer = Who(ant.seat), Who(ant.victor), Who(ant.washer)
    if ant.washer and "push" in ant.met:
        return say(
            "{who} is pushed by {victor}, then washed away by {other}'s water",
            who=who,
            victor=victor,
            other=washer,
        )
    if ant.washer == ant.seat:
        return filled(_OWN_WASHES[direction], who=who)
    if ant.washer:
        return filled(_WASHES[direction], who=who, other=washer)
    if "push" in ant.met:
        return filled(_PUSHES[direction], who=who, other=victor)
    if ant.victor == ant.seat:
        return say("{who} wins the duel for a square", who=who)
    if ant.victor:
        return say("{who} loses the duel for a square", who=who)
    if ant.rivals:
        return say("{who} runs into {others}", who=who, others=tuple(map(Who, ant.rivals)))
    return filled(_STEPS[direction], who=who)


def _direction(start: str, ant: Fortune) -> int:
    """Whether its last move took it nearer to where it is going (0), neither (1) or away (2)."""
    ends = (HOMES if ant.was_laden else GOALS)[start][ant.seat]
    before, after = (min(_apart(GRID.squares[at], end) for end in ends) for at in ant.way[-2:])
    return 1 + (after > before) - (after < before)


def _apart(one: int, other: int) -> int:
    """In files plus ranks, so that a step along an edge towards a corner counts as forward."""
    return abs(one // GRID.size - other // GRID.size) + abs(one % GRID.size - other % GRID.size)


def _sentence(ant: Fortune, deed: Phrase | None, weapon_is_named: bool) -> Phrase:
    who = Who(ant.seat)
    if deed is None:
        if ant.weapon:
            return filled(AIMS[ant.weapon[1].shape], who=who)
        if ant.new_ant_on:
            return say("{who} sets an ant down at home", who=who)
        if "no-ant" in ant.met:
            return say("{who} has no ant", who=who)
        return say("{who} uses no weapon", who=who)
    if "removed" in ant.met:
        return deed
    if ant.weapon and not weapon_is_named and ant.effect != "killed":
        deed = _armed(deed, ant.weapon[1].shape, ant.effect)
    # Translators: {deed} is a whole sentence whose subject is a player, as "Ada steps forward".
    return say("{deed}, then starts again from home", deed=deed) if ant.new_ant_on else deed


def _armed(deed: Phrase, shape: str, effect: str) -> Phrase:
    match shape, effect:
        case "cone", "aimed":
            # Translators: {deed} is a whole sentence about a player, as "Ada steps forward".
            return say("{deed}, and aims a cone", deed=deed)
        case "cone", "missed":
            return say("{deed}, and misses with a cone", deed=deed)
        case "cone", _:
            return say("{deed}, and drops a cone", deed=deed)
        case "water", "aimed":
            return say("{deed}, and aims water", deed=deed)
        case "water", "missed":
            return say("{deed}, and misses with water", deed=deed)
        case "water", _:
            return say("{deed}, and washes an ant away", deed=deed)
        case _, "aimed":
            return say("{deed}, and aims a glass", deed=deed)
        case _, "missed":
            return say("{deed}, and misses with a glass", deed=deed)
    return say("{deed}, and burns a cone", deed=deed)


def _sketch(ant: Fortune) -> Sketch:
    piece = Piece("ant", ant.seat, laden=ant.was_laden)
    gone = [(ant.died_on, piece)] if ant.died_on else []
    if ant.weapon and ant.effect not in ("aimed", "landed"):
        gone.append(ant.weapon)
    paths = tuple(Journey(leg, piece) for leg in pairwise(ant.way))
    return Sketch(marks=tuple(_marks(ant)), paths=paths, tokens=tuple(gone))


def _marks(ant: Fortune) -> Iterator[tuple[str, Mark]]:
    if ant.rivals:
        yield ant.way[1], "clash"
    if ant.died_on:
        yield ant.died_on, "taken"
    if ant.new_ant_on:
        yield ant.new_ant_on, "played"
    if ant.weapon:
        square = ant.weapon[0]
        if ant.effect == "landed":
            yield square, "played"
        elif ant.effect == "burnt":
            yield square, "taken"
        elif ant.effect == "washed":
            ring = (GRID.names[at] for at in GRID.beside[GRID.squares[square]])
            yield from ((at, "splash") for at in (square, *ring))

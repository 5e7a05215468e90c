"""What happens in a round, in words and sketches. Each event is told just after it happened."""

from collections.abc import Mapping

from games.antshouse.pavement import Pavement
from games.antshouse.pieces import aiming, ant, marks, piles, token
from games.antshouse.state import CONE, GRID, LAST_ROUND, WATER, Aim, Order
from games.core import Event
from games.phrases import Filler, Phrase, Who, say, say_count
from games.pyramids import filled
from games.scene import Journey, Sketch

OUT_OF_ROUNDS = say_count(
    "Nobody finished in {count} round, so the game is a draw",
    "Nobody finished in {count} rounds, so the game is a draw",
    LAST_ROUND,
)
_AIMS = (
    say("{who} aims a cone at {square}"),
    say("{who} aims water at {square}"),
    say("{who} aims a glass at {square}"),
)


def new_ant(pavement: Pavement, seat: int) -> Event:
    square = pavement.ants[seat]
    phrase = say("{who} sets a new ant on {square}", who=Who(seat), square=GRID.names[square])
    return Event("ant", phrase, _changed(pavement, square))


def no_room(_: Pavement, seat: int) -> Event:
    phrase = say("{who} has no free home square, and goes without an ant this round", who=Who(seat))
    return Event("no-ant", phrase)


def ant_left(pavement: Pavement, seat: int, square: int) -> Event:
    phrase = say("{who}'s ant is taken off {square}", who=Who(seat), square=GRID.names[square])
    return Event("removed", phrase, destroyed(pavement, square))


def orders(pavement: Pavement, number: int, given: Mapping[int, Order]) -> Event:
    listed = tuple(_order(seat, order) for seat, order in given.items())
    stepping = [(seat, order.step) for seat, order in given.items() if order.step is not None]
    sketch = Sketch(
        paths=tuple((GRID.names[pavement.ants[seat]], GRID.names[to]) for seat, to in stepping),
        tokens=(
            *((GRID.names[to], ant(pavement, seat)) for seat, to in stepping),
            *(token(order.aim) for order in given.values() if order.aim),
        ),
    )
    phrase = say("Orders for round {round}: {orders}", round=number, orders=listed)
    return Event("orders", phrase, sketch)


def steps_fixed(_: Pavement) -> Event:
    return Event("fixed", say("The steps are fixed, and stay secret until the weapons are down"))


def armed(_: Pavement, seat: int, aim: Aim | None) -> Event:
    if aim is None:
        return Event("pass", say("{who} uses no weapon", who=Who(seat)))
    return Event("aim", filled(_AIMS[aim.weapon], **_aimed(aim)), aiming(aim))


def steps(pavement: Pavement, origins: Mapping[int, int]) -> Event:
    paths = tuple(
        Journey((GRID.names[at], GRID.names[pavement.ants[seat]]), ant(pavement, seat))
        for seat, at in origins.items()
    )
    listed = tuple(
        say("{who} from {origin} to {square}", who=Who(seat), origin=origin, square=square)
        for seat, (origin, square) in zip(origins, paths, strict=True)
    )
    arrivals = [pavement.ants[seat] for seat in origins]
    sketch = Sketch(
        piles=piles(pavement, *origins.values(), *arrivals),
        marks=marks("played", *dict.fromkeys(arrivals)),
        paths=paths,
    )
    return Event("steps", say("The ants move: {steps}", steps=listed), sketch)


def starved(pavement: Pavement, seat: int, square: int) -> Event:
    phrase = say(
        "{who}'s ant is walled in by cones on {square}, and starves",
        who=Who(seat),
        square=GRID.names[square],
    )
    return Event("starved", phrase, destroyed(pavement, square))


def cone_landed(pavement: Pavement, aim: Aim) -> Event:
    if under := pavement.seats_on(aim.square):
        phrase = say(
            "{who}'s cone lands on {square}, and {victim}'s ant there is unharmed",
            victim=Who(under[0]),
            **_aimed(aim),
        )
    else:
        phrase = say("{who}'s cone lands on {square} and blocks it", **_aimed(aim))
    return Event("cone", phrase, _changed(pavement, aim.square))


def cone_missed(_: Pavement, aim: Aim) -> Event:
    phrase = say("A cone already lies on {square}, so {who}'s cone goes back", **_aimed(aim))
    return Event("miss", phrase, Sketch(tokens=(token(aim),)))


def washed(pavement: Pavement, aim: Aim, seat: int, origin: int) -> Event:
    phrase = say(
        "{who}'s water on {square} washes {victim} to {to}",
        victim=Who(seat),
        to=GRID.names[pavement.ants[seat]],
        **_aimed(aim),
    )
    return Event("water", phrase, carried(pavement, seat, origin)._replace(tokens=(token(aim),)))


def splash_blocked(_: Pavement, aim: Aim, seat: int, away: int | None) -> Event:
    if away is None:
        phrase = say(
            "{who}'s water on {square} splashes {victim}, but the edge is in the way",
            victim=Who(seat),
            **_aimed(aim),
        )
    else:
        phrase = say(
            "{who}'s water on {square} splashes {victim}, but {to} is not free",
            victim=Who(seat),
            to=GRID.names[away],
            **_aimed(aim),
        )
    return Event("blocked", phrase, Sketch(tokens=(token(aim),)))


def direct_hit(_: Pavement, aim: Aim, seat: int) -> Event:
    phrase = say(
        "{who}'s water lands right on {victim} on {square}, so {who} picks where that ant goes",
        victim=Who(seat),
        **_aimed(aim),
    )
    return Event("hit", phrase, aiming(aim))


def hit_blocked(_: Pavement, aim: Aim, seat: int) -> Event:
    phrase = say(
        "{who}'s water lands right on {victim} on {square}, but no square beside it is free",
        victim=Who(seat),
        **_aimed(aim),
    )
    return Event("blocked", phrase, Sketch(tokens=(token(aim),)))


def water_missed(_: Pavement, aim: Aim) -> Event:
    phrase = say("{who}'s water on {square} moves no ant, so it goes back", **_aimed(aim))
    return Event("miss", phrase, Sketch(tokens=(token(aim),)))


def ant_burnt(pavement: Pavement, aim: Aim, seat: int, was_laden: bool) -> Event:
    blanks = _aimed(aim) | {"victim": Who(seat)}
    if was_laden:
        phrase = say(
            "{who}'s glass kills {victim}'s ant on {square}, and its load is lost", **blanks
        )
    else:
        phrase = say("{who}'s glass kills {victim}'s ant on {square}", **blanks)
    return Event("glass", phrase, destroyed(pavement, aim.square)._replace(tokens=(token(aim),)))


def cone_burnt(pavement: Pavement, aim: Aim, owner: int) -> Event:
    phrase = say(
        "{who}'s glass burns the cone on {square}, which goes back to {owner}",
        owner=Who(owner),
        **_aimed(aim),
    )
    return Event("burnt", phrase, destroyed(pavement, aim.square)._replace(tokens=(token(aim),)))


def glass_missed(_: Pavement, aim: Aim) -> Event:
    phrase = say("{who}'s glass finds nothing on {square}, so it goes back", **_aimed(aim))
    return Event("miss", phrase, Sketch(tokens=(token(aim),)))


def loaded(pavement: Pavement, seat: int) -> Event:
    square = pavement.ants[seat]
    phrase = say(
        "{who}'s ant reaches its goal on {square}, and picks up its load",
        who=Who(seat),
        square=GRID.names[square],
    )
    return Event("load", phrase, _changed(pavement, square))


def finished(pavement: Pavement, seat: int, one_way: bool) -> Event:
    square = pavement.ants[seat]
    if one_way:
        phrase = say("The race is one way, so {who} wins", who=Who(seat))
    else:
        phrase = say(
            "{who}'s ant brings its load home to {square}, and wins",
            who=Who(seat),
            square=GRID.names[square],
        )
    return Event("win", phrase, Sketch(marks=marks("played", square)))


def out_of_rounds(_: Pavement) -> Event:
    return Event("round-limit", OUT_OF_ROUNDS)


def carried(pavement: Pavement, seat: int, origin: int) -> Sketch:
    """An ant that has been moved against its will."""
    square = pavement.ants[seat]
    return Sketch(
        piles=piles(pavement, origin, square),
        marks=marks("played", square),
        paths=((GRID.names[origin], GRID.names[square]),),
    )


def destroyed(pavement: Pavement, square: int) -> Sketch:
    """A square that has lost a piece."""
    return Sketch(piles=piles(pavement, square), marks=marks("taken", square))


def _changed(pavement: Pavement, square: int) -> Sketch:
    return Sketch(piles=piles(pavement, square), marks=marks("played", square))


def _aimed(aim: Aim) -> dict[str, Filler]:
    return {"who": Who(aim.seat), "square": GRID.names[aim.square]}


def _order(seat: int, order: Order) -> Phrase:
    step, aim = order
    if step is None:
        return _order_in_place(aim) if aim else say("{who} has no step", who=Who(seat))
    to = GRID.names[step]
    if aim is None:
        return say("{who} steps to {to}", who=Who(seat), to=to)
    if aim.weapon == CONE:
        return say("{who} steps to {to} and aims a cone at {square}", to=to, **_aimed(aim))
    if aim.weapon == WATER:
        return say("{who} steps to {to} and aims water at {square}", to=to, **_aimed(aim))
    return say("{who} steps to {to} and aims a glass at {square}", to=to, **_aimed(aim))


def _order_in_place(aim: Aim) -> Phrase:
    if aim.weapon == CONE:
        return say("{who} has no step but aims a cone at {square}", **_aimed(aim))
    if aim.weapon == WATER:
        return say("{who} has no step but aims water at {square}", **_aimed(aim))
    return say("{who} has no step but aims a glass at {square}", **_aimed(aim))

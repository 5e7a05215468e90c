"""Duels in words and sketches: what starts one, how it goes, and what follows."""

from collections.abc import Mapping, Sequence

from games.antshouse.duels import Throw
from games.antshouse.pavement import Pavement
from games.antshouse.pieces import marks, token
from games.antshouse.state import CONE, GRID, WATER, Aim
from games.antshouse.story import carried, destroyed
from games.core import Event
from games.phrases import Phrase, Who, say
from games.scene import Piece, Sketch

_WHY_IT_WINS = {
    "rock": say("Rock blunts scissors"),
    "paper": say("Paper wraps rock"),
    "scissors": say("Scissors cut paper"),
}


def collision(pavement: Pavement, square: int) -> Event:
    phrase = say(
        "{who} and {last} collide on {square}, and duel for it",
        square=GRID.names[square],
        **_several(pavement.seats_on(square)),
    )
    return Event("collision", phrase, Sketch(marks=marks("clash", square)))


def conflict(_: Pavement, aims: Sequence[Aim]) -> Event:
    seats = _several([aim.seat for aim in aims])
    if aims[0].weapon == CONE:
        phrase = say("{who} and {last} duel over whose cone lands first", **seats)
    elif aims[0].weapon == WATER:
        phrase = say("{who} and {last} duel over whose water lands first", **seats)
    else:
        phrase = say("{who} and {last} duel over whose glass burns first", **seats)
    contested = marks("clash", *sorted({aim.square for aim in aims}))
    return Event("conflict", phrase, Sketch(marks=contested, tokens=tuple(map(token, aims))))


def throws(_: Pavement, thrown: Mapping[int, Throw], stakes: Mapping[int, int]) -> Event:
    listed = tuple(_throw(seat, throw) for seat, throw in thrown.items())
    return Event("throws", say("Duel: {throws}", throws=listed), _hands(thrown, stakes))


def verdict(
    _: Pavement, thrown: Mapping[int, Throw], survivors: Sequence[int], stakes: Mapping[int, int]
) -> Event:
    sketch = _hands({seat: thrown[seat] for seat in survivors}, stakes)
    if len(set(thrown.values())) == 1:
        return Event("tie", say("The throws are the same, so the duel goes on"), sketch)
    if len(survivors) == len(thrown):
        return Event("tie", say("All three shapes show, so the duel goes on"), sketch)
    reason = _WHY_IT_WINS[thrown[survivors[0]]]
    if len(survivors) == 1:
        phrase = say("{reason}, so {who} wins the duel", reason=reason, who=Who(survivors[0]))
    else:
        phrase = say(
            "{reason}, so only {who} and {last} duel on", reason=reason, **_several(survivors)
        )
    return Event("duel", phrase, sketch)


def walkover(_: Pavement, seat: int) -> Event:
    return Event("duel", say("Only {who} is left in the duel, and wins it", who=Who(seat)))


def pushed(pavement: Pavement, winner: int, loser: int, origin: int) -> Event:
    phrase = say(
        "{who} pushes {victim} from {origin} to {square}",
        who=Who(winner),
        victim=Who(loser),
        origin=GRID.names[origin],
        square=GRID.names[pavement.ants[loser]],
    )
    return Event("push", phrase, carried(pavement, loser, origin))


def crowded_out(pavement: Pavement, loser: int, square: int) -> Event:
    phrase = say(
        "No square beside {square} is free for {who}'s ant, so it starves",
        who=Who(loser),
        square=GRID.names[square],
    )
    return Event("starved", phrase, destroyed(pavement, square))


def _several(seats: Sequence[int]) -> dict[str, Who | tuple[Who, ...]]:
    return {"who": tuple(map(Who, seats[:-1])), "last": Who(seats[-1])}


def _throw(seat: int, throw: Throw) -> Phrase:
    if throw == "rock":
        return say("{who} throws rock", who=Who(seat))
    if throw == "paper":
        return say("{who} throws paper", who=Who(seat))
    return say("{who} throws scissors", who=Who(seat))


def _hands(thrown: Mapping[int, Throw], stakes: Mapping[int, int]) -> Sketch:
    return Sketch(
        tokens=tuple(
            (GRID.names[stakes[seat]], Piece(throw, seat)) for seat, throw in thrown.items()
        )
    )

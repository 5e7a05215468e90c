"""How far a game has come, and who is ahead. It needs no Django, so the bots' processes run it."""

from games import Position
from games.bots import Limit, TimeUp, analyse

#: Limited by nodes, a position gets the same verdict on every machine.
_NODES = 20_000


def leads(position: Position, time_up: TimeUp) -> dict[int, float]:
    """By seat, in a running game: as the engine sees it, or without one as the board shows it."""
    if not (found := analyse(position, Limit(nodes=_NODES, time_up=time_up))):
        return shown_leads(position)
    return {n: found.score if n in position.awaited else -found.score for n in position.remaining}


def shown_leads(position: Position) -> dict[int, float]:
    """Each seat's gauge, less the best of the others'. Empty if the game cannot tell who leads."""
    standing = position.standing()
    values = {gauge.seat: gauge.value for gauge in standing.gauges} if standing else {}
    return {
        seat: value - max(other for n, other in values.items() if n != seat)
        for seat, value in values.items()
    }


def felt_lead(lead: float, shown: float) -> float:
    """People go by the board, so its lead counts too, unless the engine favours the other side."""
    return max(lead, shown, key=abs) if lead * shown > 0 else lead


def round_of(position: Position, turns: int) -> int:
    """The round that is being played after so many turns. In a round, each seat moves once."""
    return position.round or turns // position.seats + 1

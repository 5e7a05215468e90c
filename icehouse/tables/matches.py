"""Sets of games between the same players, and matches: sets of an agreed length."""

from icehouse.tables.models import MatchBy, Status, Table


def set_tally(table: Table) -> list[list[int]]:
    """By seat, the wins and points of the set so far, this game's included once it is over."""
    seats = table.position.seats
    before = table.tally or [[0, 0]] * seats
    if table.status != Status.OVER:
        return before
    scores = table.position.scores or (0,) * seats
    return [
        [wins + (seat in table.winners), points + scores[seat - 1]]
        for seat, (wins, points) in enumerate(before, 1)
    ]


def leaving_loses_match(table: Table) -> bool:
    """By pips, a leader could otherwise win the match by giving up its games."""
    is_by_pips = bool(table.match_games) and table.match_by == MatchBy.PIPS
    return is_by_pips and table.leaving_loses_match


def match_winners(table: Table) -> list[int] | None:
    """Who has won the match that this game ends, or nobody if it is drawn. `None` if it goes on.

    A match by games ends as soon as its leader cannot be caught, and one by pips with a game
    that somebody left.
    """
    if not table.match_games or table.status != Status.OVER:
        return None
    by_pips = table.match_by == MatchBy.PIPS
    totals = [points if by_pips else wins for wins, points in set_tally(table)]
    if table.position.left and leaving_loses_match(table):
        stayed = {seat: totals[seat - 1] for seat in table.position.remaining}
        return [seat for seat, total in stayed.items() if total == max(stayed.values())]
    best, second = sorted(totals, reverse=True)[:2]
    to_play = table.match_games - table.set_number
    if to_play > 0 and (by_pips or best - second <= to_play):
        return None
    leaders = [seat for seat, total in enumerate(totals, 1) if total == best]
    return [] if len(leaders) == len(totals) else leaders

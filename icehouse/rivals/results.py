"""Writes down how a game went for each person, with its table locked."""

from icehouse.lib import rows
from icehouse.rivals import ratings
from icehouse.rivals.models import Result
from icehouse.rivals.places import meetings, outcome, places
from icehouse.tables import policy
from icehouse.tables.models import Table


def record(table: Table) -> None:
    """Store the results of a game that has just ended, and rate it."""
    if policy.goes_on_record(table):
        people, placed = ratings.players(table), _places(table)
        rows.insert(_results(table, people, placed))
        if ratings.counts(table, people):
            ratings.rate(table, people, placed)


def rewrite(table: Table) -> None:
    """Give a finished game's results to whoever now has its seats, or to nobody if it is annulled.

    Its ratings stay.
    """
    if policy.was_contested(table):
        Result.objects.filter(table=table).delete()
    if policy.goes_on_record(table):
        rows.insert(of(table))


def of(table: Table) -> list[Result]:
    """A game's results, as they are stored unless it is annulled."""
    is_counted = policy.was_contested(table)
    return _results(table, ratings.players(table), _places(table)) if is_counted else []


def ladder_level(table: Table) -> str:
    """The computer's level, if one person has finished a whole game against that level alone."""
    bots = [seat.bot for seat in table.seating.values() if seat.bot]
    is_duel = len(bots) == len(table.seating) - 1 and len(set(bots)) == 1
    return bots[0] if is_duel and not table.is_set_up and policy.goes_on_record(table) else ""


def _places(table: Table) -> dict[int, int]:
    return places(table.position.seats, table.winners, table.position.left, table.last_moves)


def _results(table: Table, people: dict[int, int], placed: dict[int, int]) -> list[Result]:
    seats = {person_id: seat for seat, person_id in people.items()}

    def result(person_id: int, opponent_id: int | None = None, head_to_head: str = "") -> Result:
        assert table.ended_at
        return Result(
            table=table,
            person_id=person_id,
            seat=seats[person_id],
            outcome=outcome(placed, seats[person_id]),
            opponent_id=opponent_id,
            head_to_head=head_to_head,
            level=ladder_level(table),
            game=table.game,
            is_against_bots=opponent_id is None,
            listed=table.listed,
            ended_at=table.ended_at,
        )

    if len(people) > 1:
        return [result(*meeting) for meeting in meetings(placed, people)]
    has_bots = any(seat.bot for seat in table.seating.values())  # Else one person had every seat.
    return [result(person_id) for person_id in seats if has_bots]

"""Writes down how a game went for each person, in the transaction that ends it."""

from icehouse.rivals import ratings
from icehouse.rivals.models import Meeting, Result
from icehouse.rivals.places import meetings, outcome, places
from icehouse.tables import policy
from icehouse.tables.models import Table


def record_and_rate(table: Table) -> None:
    if (placed := record(table)) and ratings.counts(table):
        ratings.rate(table, placed)


def record(table: Table) -> dict[int, int]:
    """Write a finished table's results afresh, with it locked. Returns where each seat finished."""
    if not policy.goes_on_record(table):
        return {}
    position = table.position
    placed = places(position.seats, table.winners, position.left, table.last_moves)
    for model in (Result, Meeting):
        model.objects.filter(table=table).delete()
    people = ratings.players(table)
    # Someone who had every seat has beaten nobody.
    if len(people) > 1 or any(seat.bot for seat in table.seating.values()):
        _store(table, placed, people)
    return placed


def _store(table: Table, placed: dict[int, int], people: dict[int, int]) -> None:
    assert table.ended_at
    Result.objects.bulk_create(
        Result(
            table=table,
            person_id=person_id,
            seat=seat,
            outcome=outcome(placed, seat),
            game=table.game,
            is_against_bots=len(people) == 1,
            listed=table.listed,
            ended_at=table.ended_at,
        )
        for seat, person_id in people.items()
    )
    Meeting.objects.bulk_create(
        Meeting(
            table=table, person_id=one, opponent_id=other, outcome=went, ended_at=table.ended_at
        )
        for one, other, went in meetings(placed, people)
    )

"""Ratings, by OpenSkill's Plackett-Luce model, which takes any number of seats."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from icehouse.people.models import Person
from icehouse.rivals.models import Rating, RatingChange
from icehouse.tables import policy
from icehouse.tables.models import Table

# The library's own proportions, on a scale that chess players know.
_MODEL = PlackettLuce(mu=1500, sigma=350, beta=175, tau=3.5)


def players(table: Table) -> dict[int, int]:
    """By seat, whose game it is. A rated one stays with whoever sat down to it and so agreed.

    Someone who turns out to have had two seats counts once, by the one that is in their own name.
    """
    sitters = {
        number: (table.allows.rating and seat.former_person_id) or seat.person_id
        for number, seat in table.seating.items()
        if seat.person_id
    }
    merged = Person.objects.filter(pk__in=sitters.values()).values_list("pk", "heir")
    heirs = {pk: heir for pk, heir in merged if heir}
    seats: dict[int, int] = {}
    for number, sitter in sitters.items():
        person_id = heirs.get(sitter, sitter)
        if person_id not in seats or table.seating[number].person_id == person_id:
            seats[person_id] = number
    return {number: person_id for person_id, number in seats.items()}


def counts(table: Table, people: Mapping[int, int]) -> bool:
    """Whether a finished table, with these `players`, changes ratings."""
    return table.allows.rating and policy.goes_on_record(table) and len(people) > 1


def rate(table: Table, people: Mapping[int, int], placed: Mapping[int, int]) -> None:
    """Inside the transaction that ends the game, so that it happens exactly once."""
    held = {}
    for seat, person_id in sorted(people.items(), key=lambda pair: pair[1]):
        locked = Rating.objects.select_for_update()  # In the order of ids, so no two deadlock.
        held[seat], _created = locked.get_or_create(person_id=person_id, game=table.game)
    changes = [RatingChange(table=table, seat=seat, rating=held[seat]) for seat in sorted(held)]
    apply(changes, placed)
    RatingChange.objects.bulk_create(changes)
    Rating.objects.bulk_update(held.values(), ["mu", "sigma", "games"])


def adopt(guest: Person, heir: Person) -> None:
    """An account keeps its own ratings, and takes a guest's for the games where it has none."""
    guest.ratings.exclude(game__in=heir.ratings.values("game")).update(person=heir)


def apply(changes: list[RatingChange], placed: Mapping[int, int]) -> None:
    """Fill in one game's changes and move their ratings, storing nothing."""
    teams = [[_MODEL.rating(each.rating.mu, each.rating.sigma)] for each in changes]
    ranks: list[float] = [placed[change.seat] + 1 for change in changes]
    for change, (new,) in zip(changes, _MODEL.rate(teams, ranks), strict=True):
        rating = change.rating
        change.before, change.after = rating.mu, new.mu
        rating.mu, rating.sigma, rating.games = new.mu, new.sigma, rating.games + 1

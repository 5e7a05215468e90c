from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

import games
from icehouse.rivals.models import Result
from icehouse.tables.services import opening, seating
from tests.support.tables import Party


def between(*people, game="ambush", **plan):
    """A running game between people who already exist, seated in this order."""
    start = games.Position.start(games.game(game), len(people))
    table = opening.open_table(people[0], opening.Plan(start, host_seat=1, **plan))
    for person in people[1:]:
        seating.join(table.id, person, table.invite)
    party = Party.__new__(Party)
    party.id, party.people = table.id, dict(enumerate(people, 1))
    return party


def client_of(person):
    client = Client()
    client.force_login(person)
    return client


def upgrade_results():
    """Forget the results, have them written again as 0.2.0 did, and migrate from there."""
    Result.objects.all().delete()
    try:
        MigrationExecutor(connection).migrate([("rivals", "0001_initial")])
    finally:
        call_command("migrate", verbosity=0)

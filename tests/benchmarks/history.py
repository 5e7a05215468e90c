"""A site with a long past, stored in bulk.

A few games are played through the real services, and the database copies them under new ids,
dates and players. Every copy passes `icehouse verify`. Most are short, because 100,000 whole
games would take several gigabytes.
"""

from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.utils import timezone
from tqdm import tqdm

import games
from icehouse.people.models import Person
from icehouse.tables.models import Entry, Offer, Seat, Table
from icehouse.tables.models.table import new_table_id
from icehouse.tables.services import endings, moves, offers
from tests.support.tables import Party

DAYS = 365
GAMES_A_PLAYER = 20
_BATCH = 2000
_FIRST_NAMES = ["Ada", "Bruno", "Chloé", "Dara", "Émile", "Farah", "Gosia", "Hugo", "Łucja", "Omar"]

# Both databases call the values of a row `column1`, `column2` and so on: see `_store_copies`.
_TABLE_SOURCE = "JOIN tables_table old ON old.id = new.column2"
_TABLE_COLUMNS = {
    "id": "column1",
    "host_id": "column3",
    **dict.fromkeys(["created_at", "waiting_since", "ended_at"], "column4"),
    "listed": "column5",
    "reported": "column6",
}
_SEAT_SOURCE = "JOIN tables_seat old ON old.table_id = column2 AND old.number = column3"
_SEAT_COLUMNS = {
    "table_id": "column1",
    "person_id": "column4",
    "name": "column5",
    "name_key": "column6",
}
_ENTRY_SOURCE = """
    JOIN tables_entry old ON old.table_id = column2
    LEFT JOIN tables_seat seat ON seat.table_id = column1 AND seat.number = old.seat
"""
_ENTRY_COLUMNS = {
    "table_id": "column1",
    "at": "column4",
    "person_id": "CASE WHEN old.person_id IS NOT NULL THEN COALESCE(seat.person_id, column3) END",
}


def fill(count, *, whole_share=0.006, seed=0):
    """Store `count` finished games, spread over the last year, beside the few that they copy.

    `whole_share` of them were played to the end; the others stopped after two moves.
    """
    rng = Random(seed)
    short = [_short_game(game, end) for game in games.all_games() for end in _ENDINGS]
    whole = [Party(game.key).play_out(seed).table for game in games.all_games() if whole_share]
    players = _players(max(4, 2 * count // GAMES_A_PLAYER), rng)
    with tqdm(total=count, unit=" games", disable=None) as progress:
        for first in range(0, count, _BATCH):
            size = min(_BATCH, count - first)
            originals = [
                rng.choice(whole if rng.random() < whole_share else short) for _ in range(size)
            ]
            _store_copies(originals, players, rng)
            progress.update(size)
    if connection.vendor == "postgresql":  # Its autovacuum would have done this by now.
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE" if connection.in_atomic_block else "VACUUM ANALYZE")


def _agree_a_draw(party):
    table = offers.make(party.id, party[1], Offer.DRAW)
    offers.accept(party.id, party[2], Offer.DRAW, table.turn)


_ENDINGS = [
    lambda party: endings.resign(party.id, party[1]),
    lambda party: endings.resign(party.id, party[2]),
    _agree_a_draw,
]


def _short_game(game, end):
    party = Party(game.key)
    for _ in range(2):
        table = party.table
        seat = table.waiting[0]
        moves.play(party.id, party[seat], table.turn, next(iter(table.position.menu(seat).moves())))
    end(party)
    return party.table


def _players(count, rng):
    return Person.objects.bulk_create(
        Person(
            username=f"guest-{new_table_id()}",
            name=f"{rng.choice(_FIRST_NAMES)} {number}",
            password="!",
        )
        for number in range(count)
    )


@transaction.atomic
def _store_copies(originals, players, rng):
    now = timezone.now()
    tables, seats = [], []
    for original in originals:
        table_id, seated = new_table_id(), rng.sample(players, len(original.seating))
        at = connection.ops.adapt_datetimefield_value(now - timedelta(days=rng.uniform(0, DAYS)))
        listed, reported = rng.random() < 0.3, rng.random() < 0.001
        tables.append((table_id, original.id, seated[0].pk, at, listed, reported))
        seats += [
            (table_id, original.id, number, person.pk, person.name, person.name.casefold())
            for number, person in enumerate(seated, 1)
        ]
    _copy(Table, tables, _TABLE_COLUMNS, _TABLE_SOURCE)
    _copy(Seat, seats, _SEAT_COLUMNS, _SEAT_SOURCE)
    _copy(Entry, tables, _ENTRY_COLUMNS, _ENTRY_SOURCE)


def _copy(model, rows, changed, source):
    """Insert copies of the rows that `source` calls `old`, with some columns changed.

    The ORM would take far longer, since every value would pass through Python.
    """
    kept = {f.column: f'old."{f.column}"' for f in model._meta.fields if not f.auto_created}
    columns = kept | changed
    names = ", ".join(f'"{name}"' for name in columns)
    values = ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {model._meta.db_table} ({names}) "
            f"SELECT {', '.join(columns.values())} FROM (VALUES {values}) AS new {source}",
            [value for row in rows for value in row],
        )

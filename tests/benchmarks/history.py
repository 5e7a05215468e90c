"""A site with a long past, stored in bulk.

A few games are played through the real services and packed, and the database copies them under new
ids, dates and players. Every copy passes `icehouse verify`. Most are short, to spare the disk.
"""

import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import cycle
from random import Random

from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone
from platformdirs import user_cache_path
from tqdm import tqdm

import games
from icehouse.people.models import Person, search_key
from icehouse.rivals.models import Result
from icehouse.tables.models import Entry, Offer, Pack, Seat, Table
from icehouse.tables.services import endings, moves, offers, packing
from tests.support.tables import Party

DAYS = 365
GAMES_A_PLAYER = 20
#: Delete this folder to fill afresh.
KEPT = user_cache_path("icehouse") / "benchmarks"
_BATCH = 2000
_FIRST_NAMES = ["Ada", "Bruno", "Chloé", "Dara", "Émile", "Farah", "Gosia", "Hugo", "Łucja", "Omar"]
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"

# Both databases call the values of a row `column1`, `column2` and so on. Here they are the new id,
# the original's, the date, whether it is listed, and the people in seats 1 and 2.
_IN_SEAT = "CASE {} WHEN 2 THEN column6 ELSE column5 END"
_OF_TABLE = "old ON old.table_id = column2"
_COPIES = {
    Table: (
        "old ON old.id = column2",
        {"id": "column1", "listed": "column4", "host_id": "column5"}
        | dict.fromkeys(["created_at", "waiting_since", "moved_at"], "column3"),
    ),
    Seat: (
        f"{_OF_TABLE} JOIN people_person who ON who.id = {_IN_SEAT.format('old.number')}",
        {"person_id": "who.id", "name": "who.name", "public_id": "who.public_id"},
    ),
    Entry: (
        _OF_TABLE,
        {
            "at": "column3",
            "person_id": f"CASE WHEN old.person_id > 0 THEN {_IN_SEAT.format('old.seat')} END",
        },
    ),
    Pack: (_OF_TABLE, {}),
    Result: (
        _OF_TABLE,
        {
            "person_id": _IN_SEAT.format("old.seat"),
            "opponent_id": _IN_SEAT.format("3 - old.seat"),
            "listed": "column4",
        },
    ),
}


def load(count):
    """`fill` an empty site. On SQLite, the first fill of each size is kept, and copied after."""
    kept = KEPT / f"{count}.sqlite3"
    connection.ensure_connection()
    if is_kept := connection.vendor == "sqlite" and kept.exists():
        with closing(sqlite3.connect(kept)) as source:
            source.backup(connection.connection)
    call_command("migrate", verbosity=0)
    if is_kept:
        return
    fill(count)
    if connection.vendor == "sqlite":
        KEPT.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(draft := kept.with_suffix(".draft"))) as target:
            connection.connection.backup(target)
        draft.replace(kept)


def fill(count, *, whole_share=0.006, seed=0):
    """Store `count` finished games, spread over the last year, beside the few that they copy.

    `whole_share` of them were played to the end; the others stopped after two moves.
    """
    rng, short = Random(seed), _short_games()
    whole = [Party(game.key).play_out(seed).id for game in games.all_games() if whole_share]
    players = _players(max(4, 2 * count // GAMES_A_PLAYER), rng)
    originals = [rng.choice(whole if rng.random() < whole_share else short) for _ in range(count)]
    _store(originals, [rng.sample(players, 2) for _ in originals])


def add_games(person, friends, count):
    """Store `count` short games in which a person meets each of their friends in turn."""
    short, others = cycle(_short_games()), cycle(friends)
    _store([next(short) for _ in range(count)], [(person, next(others)) for _ in range(count)])


def _short_games():
    return [_short_game(game, end).id for game in games.all_games() for end in _ENDINGS]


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
    names = (f"{rng.choice(_FIRST_NAMES)} {number}" for number in range(count))
    return Person.objects.bulk_create(
        Person(username=f"guest-{_new_id(rng)}", name=name, name_key=search_key(name), password="!")
        for name in names
    )


def _new_id(rng):
    return "".join(rng.choices(_ID_LETTERS, k=12))


def _store(originals, pairs):
    for table_id in set(originals):
        packing.pack(table_id)
    rng, now = Random(Table.objects.count()), timezone.now()
    # Oldest first, as a real site stores them.
    ages = sorted((timedelta(days=rng.uniform(0, DAYS)) for _ in originals), reverse=True)
    dates = (connection.ops.adapt_datetimefield_value(now - age) for age in ages)
    rows = [
        (_new_id(rng), original, at, rng.random() < 0.3, one.pk, other.pk)
        for original, at, (one, other) in zip(originals, dates, pairs, strict=True)
    ]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":  # Random ids reach all over each index.
            (usual,) = cursor.execute("PRAGMA cache_size").fetchone()
            cursor.execute("PRAGMA cache_size = -400000")
        with transaction.atomic():
            for first in tqdm(range(0, len(rows), _BATCH), unit=" batches", disable=None):
                for model in _COPIES:
                    _copy(cursor, model, rows[first : first + _BATCH])
        if connection.vendor == "sqlite":
            cursor.execute(f"PRAGMA cache_size = {usual}")
        else:  # Its autovacuum would have done this by now.
            cursor.execute("ANALYZE" if connection.in_atomic_block else "VACUUM ANALYZE")


def _copy(cursor, model, rows):
    """Insert copies of the originals' rows, with some columns changed.

    The ORM would take far longer, since every value would pass through Python.
    """
    join, changed = _COPIES[model]
    changed = {"table_id": "column1", "ended_at": "column3"} | changed
    stored = [field.column for field in model._meta.fields if not field.auto_created]
    names = ", ".join(f'"{name}"' for name in stored)
    columns = ", ".join(changed.get(name, f'old."{name}"') for name in stored)
    values = ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))
    table = model._meta.db_table
    cursor.execute(
        f"INSERT INTO {table} ({names}) "
        f"SELECT {columns} FROM (VALUES {values}) AS new JOIN {table} {join}",
        [value for row in rows for value in row],
    )

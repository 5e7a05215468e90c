"""A site with a long past, stored in bulk.

A few games are played through the real services, and the database copies them under new ids,
dates and players. Every copy passes `icehouse verify`. Most are short, because 100,000 whole
games would take several gigabytes.
"""

from collections import defaultdict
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
_WHOLE_GAMES_IN_1000 = 6
_BATCH = 5000
_FIRST_NAMES = ["Ada", "Bruno", "Chloé", "Dara", "Émile", "Farah", "Gosia", "Hugo", "Łucja", "Omar"]


def fill(count, *, seed=0):
    """Store `count` finished games, spread over the last year, beside the few that they copy."""
    rng = Random(seed)
    short = [_short_game(game, end) for game in games.all_games() for end in _ENDINGS]
    whole = [Party(game.key).play_out(seed).table for game in games.all_games()]
    players = _players(max(4, 2 * count // GAMES_A_PLAYER), rng)
    with tqdm(total=count, unit=" games", disable=None) as progress:
        for first in range(0, count, _BATCH):
            size = min(_BATCH, count - first)
            originals = [
                rng.choice(whole if rng.randrange(1000) < _WHOLE_GAMES_IN_1000 else short)
                for _ in range(size)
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
    tables, seats, copies = [], [], defaultdict(list)
    for original in originals:
        seated = rng.sample(players, len(original.seating))
        at = now - timedelta(days=rng.uniform(0, DAYS))
        fields = {field.attname: getattr(original, field.attname) for field in Table._meta.fields}
        fields.update(id=new_table_id(), host_id=seated[0].pk, reported=rng.random() < 0.001)
        fields.update(created_at=at, waiting_since=at, ended_at=at, listed=rng.random() < 0.3)
        tables.append(table := Table(**fields))
        copies[original.id].append(table.id)
        seats += [
            Seat(
                table_id=table.id,
                number=number,
                person_id=person.pk,
                name=person.name,
                name_key=person.name.casefold(),
                seen_at=at,
            )
            for number, person in enumerate(seated, 1)
        ]
    Table.objects.bulk_create(tables)
    Seat.objects.bulk_create(seats)
    for original_id, ids in copies.items():
        _copy_log(original_id, ids)


def _copy_log(original_id, ids):
    entry, table, seat = (model._meta.db_table for model in (Entry, Table, Seat))
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            INSERT INTO {entry} (table_id, number, at, kind, turn, seat, data, client_id, person_id)
            SELECT t.id, e.number, t.created_at, e.kind, e.turn, e.seat, e.data, e.client_id,
                   CASE WHEN e.person_id IS NOT NULL THEN COALESCE(s.person_id, t.host_id) END
            FROM {table} t
            JOIN {entry} e ON e.table_id = %s
            LEFT JOIN {seat} s ON s.table_id = t.id AND s.number = e.seat
            WHERE t.id IN ({", ".join(["%s"] * len(ids))})
            ORDER BY t.id, e.number
            """,
            [original_id, *ids],
        )

"""Measures what a finished game takes on disk, indexes included, before and after it is packed.

python -m tests.benchmarks.disk [--games N] [--postgresql]
"""

from io import StringIO

from django.core.management import call_command

from tests.benchmarks.measuring import parser, set_up

TABLES = [("ambush", 2), ("quicksand", 2), ("antshouse", 2), ("antshouse", 4)]


def main():
    options = parser(__doc__)
    options.add_argument("--games", type=int, default=10, help="of each kind, played at random")
    arguments = options.parse_args()
    set_up(arguments.postgresql)
    from icehouse.tables.selectors import read_log
    from tests.support.tables import Party

    call_command("migrate", verbosity=0)
    print(f"{'Game':<14}{'Turns':>7}{'Unpacked, kB':>14}{'Packed, kB':>12}{'Share':>7}")
    for game, seats in TABLES:
        empty = _bytes_stored()
        tables = [Party(game, seats).play_out(seed).table for seed in range(arguments.games)]
        logs, unpacked = [_whole(read_log(table)) for table in tables], _bytes_stored()
        call_command("tidy", stdout=StringIO())
        assert [_whole(read_log(table)) for table in tables] == logs
        before, after = (
            (size - empty) / len(tables) / 1000 for size in (unpacked, _bytes_stored())
        )
        turns = sum(table.turns for table in tables) / len(tables)
        sizes = f"{before:>14.1f}{after:>12.1f}{after / before:>7.0%}"
        print(f"{f'{game}, {seats}':<14}{turns:>7.0f}{sizes}", flush=True)


def _whole(log):
    return [(e.number, e.at, e.kind, e.turn, e.seat, e.person_id, e.client_id, e.data) for e in log]


def _bytes_stored():
    """Less the free space, which later games would fill."""
    from django.db import connection

    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("VACUUM FULL")
            cursor.execute("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
        return int(cursor.fetchone()[0])


if __name__ == "__main__":
    main()

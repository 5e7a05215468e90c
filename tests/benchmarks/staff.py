"""Times the admin's pages on a site with a long history.

python -m tests.benchmarks.staff [--games N] [--postgresql]
"""

import argparse
import os
import statistics
import time

import django

RUNS = 7
LIST = "/admin/tables/table/"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--postgresql", action="store_true", help="on a throwaway PostgreSQL")
    arguments = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    os.environ["TEST_DATABASE"] = "postgresql" if arguments.postgresql else "sqlite"
    django.setup()
    client = _prepare(arguments.games)
    print(f"{'Page':<28}{'Median ms':>10}{'Own CPU ms':>12}{'Queries':>9}")
    for name, url in _pages().items():
        runs = [_time(client, url) for _ in range(RUNS)]
        whole, cpu, queries = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:<28}{whole:>10.0f}{cpu:>12.0f}{queries:>9}", flush=True)


def _prepare(games):
    from django.core.management import call_command
    from django.test import Client

    from icehouse.people.models import Person
    from tests.benchmarks.history import fill

    call_command("migrate", verbosity=0)
    fill(games)
    client = Client(SERVER_NAME="localhost")
    client.force_login(Person.objects.create_superuser("admin"))
    return client


def _pages():
    from icehouse.tables.models import Seat, Table

    longest = Table.objects.latest("log_length")
    name = Seat.objects.latest("id").name.upper()
    middle = Table.objects.count() // 100
    month = f"{longest.created_at:%Y-%m}"
    return {
        "List": LIST,
        "List, middle page": f"{LIST}?p={middle}",
        "Search: id": f"{LIST}?q={longest.id}",
        "Search: whole name": f"{LIST}?q={name}",
        "Search: a tenth of names": f"{LIST}?q=łucja",
        "Search: no such name": f"{LIST}?q=nobody",
        "Filter: game": f"{LIST}?game={longest.game}",
        "Filter: status": f"{LIST}?status=over",
        "Filter: ending": f"{LIST}?ending=agreed",
        "Filter: dates": f"{LIST}?since={month}-01&until={month}-07",
        "Filter: reported": f"{LIST}?attention=reported",
        "Filter: stuck": f"{LIST}?attention=stuck",
        "Filter: three at once": f"{LIST}?game={longest.game}&status=over&ending=agreed",
        f"Table of {longest.log_length} entries": f"{LIST}{longest.id}/change/",
        "Overview: 30 days": f"{LIST}overview/",
        "Overview: all time": f"{LIST}overview/?days=all",
    }


def _time(client, url):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as queries:
        began, cpu_before = time.perf_counter(), time.process_time()
        response = client.get(url)
        took, cpu = time.perf_counter() - began, time.process_time() - cpu_before
    assert response.status_code == 200, url
    return 1000 * took, 1000 * cpu, len(queries)


if __name__ == "__main__":
    main()

"""What the benchmarks that run the site in their own process share."""

import argparse
import os
import statistics
import time
from typing import NamedTuple

import django
from asgiref.sync import async_to_sync

EXPORTS = ("export_csv", "export_records")


class Cost(NamedTuple):
    #: Processor time, which other load hardly changes. On PostgreSQL, the time on the clock.
    ms: float
    queries: int
    kilobytes: float


def parser(description):
    options = argparse.ArgumentParser(description=description.splitlines()[0])
    options.add_argument("--postgresql", action="store_true", help="on a throwaway PostgreSQL")
    return options


def set_up(postgresql):
    """Start Django on an empty database. Only then can the models be imported."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    os.environ["TEST_DATABASE"] = "postgresql" if postgresql else "sqlite"
    django.setup()


def client_of(person=None, **headers):
    from django.test import Client

    client = Client(SERVER_NAME="localhost", headers=headers)
    if person:
        client.force_login(person)
    return client


def fetching(client, address):
    """An action for `cost`."""

    def fetch():
        response = client.get(address)
        assert response.status_code in (200, 302), (address, response.status_code)
        return len(response.content)

    return fetch


def exporting(client, export):
    """An action for `cost`: one of the admin's `EXPORTS`, of every table."""
    form = {"action": export, "select_across": 1, "index": 0, "_selected_action": "any"}

    @async_to_sync
    async def size(response):
        return sum([len(chunk) async for chunk in response])

    return lambda: size(client.post("/admin/tables/table/", form))


def cost(action):
    """Of one call. An action returns how many bytes it made, if any."""
    from django.db import connection

    queries = 0

    def count(execute, *query):
        nonlocal queries
        queries += 1
        return execute(*query)

    with connection.execute_wrapper(count):
        clock = _processor_time if connection.vendor == "sqlite" else time.perf_counter
        began = clock()
        size = action() or 0
        return Cost(1000 * (clock() - began), queries, size / 1000)


def _processor_time():
    return time.process_time() + os.times().children_user + os.times().children_system


def median(costs):
    return Cost(*map(statistics.median_low, zip(*costs, strict=True)))

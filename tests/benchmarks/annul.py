"""Annuls the first of many rated games on a running site, and times moves meanwhile.

python -m tests.benchmarks.annul [--games N] [--postgresql]
"""

import argparse
import asyncio
import json
from contextlib import ExitStack
from statistics import median, quantiles
from time import perf_counter, sleep

import httpx

from tests.benchmarks.load import seated
from tests.benchmarks.sites import Pages
from tests.support.servers import Server
from tests.support.services import Postgres

TABLES, MOVES_A_TABLE, PAUSE = 240, 30, 0.02
FILL = "from tests.benchmarks.annul import fill; fill({games})"
AWAIT_THE_JOB = (
    "from icehouse.rivals import settling; import time\nwhile settling.is_due(): time.sleep(0.5)"
)


def main():
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("--games", type=int, default=100_000)
    options.add_argument("--postgresql", action="store_true", help="on a throwaway PostgreSQL")
    arguments = options.parse_args()
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if arguments.postgresql else ""
        server = Server(DATABASE_URL=url).set_up()
        first, cookies = json.loads(server.shell(FILL.format(games=arguments.games)))
        asyncio.run(measure(stack.enter_context(server), first, cookies))


def fill(count):
    """In the site's shell. All are rated as one kind of game, so the first result reaches most."""
    from django.db import transaction

    from icehouse.rivals import settling
    from icehouse.rivals.models import Rating, RatingChange, Result
    from icehouse.tables.models import Table
    from tests.benchmarks import history
    from tests.staff.admins import staff
    from tests.support.showcase import Reader

    history.fill(count, whole_share=0)
    Table.objects.update(rated=True)
    results = Result.objects.order_by("ended_at", "table", "seat")
    played = list(results.values_list("table", "seat", "person", "outcome"))
    with transaction.atomic():
        made = (Rating(person_id=pk, game="ambush") for pk in {row[2] for row in played})
        ratings = {each.person_id: each for each in Rating.objects.bulk_create(made)}
        RatingChange.objects.bulk_create(
            (
                RatingChange(None, table, seat, ratings[person].pk, int(outcome != "win"), 0, 0)
                for table, seat, person, outcome in played
            ),
            batch_size=2000,
        )
    settling.PAUSE_SECONDS = 0
    settling.settle()
    first = next(row[0] for row in played if row[3] == "win")
    print(json.dumps([first, Reader(staff("boss", is_superuser=True)).at("").cookies]))


async def measure(server, first, cookies):
    token = {"csrftoken": "a" * 32}
    admin = httpx.Client(base_url=server.url, cookies=cookies | token, timeout=300)
    admin.get("/admin/annul/").raise_for_status()  # Its templates are compiled once.
    address = f"/admin/annul/?tables={first}"

    def by_the_page():
        form = {"reason": "Thrown", "csrfmiddlewaretoken": token["csrftoken"]}
        assert admin.post(address, data=form).status_code == 302
        server.shell(AWAIT_THE_JOB)

    tasks = {
        "Nothing": lambda: sleep(10),
        "The preview": lambda: admin.get(address).raise_for_status(),
        "Annulling in the admin": by_the_page,
        "icehouse annul --undo": lambda: server.manage("annul", first, "--reason=No", "--undo"),
    }
    await time_moves(server, tasks)


async def time_moves(server, tasks):
    """Print how long moves take while each task runs."""
    print(f"{'Meanwhile':<26}{'Seconds':>8}{'Moves':>8}{'Median, ms':>12}{'99th':>8}{'Longest':>9}")
    async with (
        httpx.AsyncClient(timeout=60) as http,
        seated([Pages(http, server)], TABLES, 0) as sat,
    ):
        turns = (table for table in sat[0] for _ in range(MOVES_A_TABLE))
        for name, task in tasks.items():
            began, times = perf_counter(), []
            running = asyncio.create_task(asyncio.to_thread(task))
            while not running.done():
                times.append((await next(turns).move())[0])
                await asyncio.sleep(PAUSE)
            running.result()
            spread = f"{median(times):>12.1f}{quantiles(times, n=100)[-1]:>8.1f}{max(times):>9.1f}"
            print(f"{name:<26}{perf_counter() - began:>8.1f}{len(times):>8}{spread}")


if __name__ == "__main__":
    main()

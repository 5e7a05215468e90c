"""Times every page and command on a site of the usual size, and on one ten times as large.

python -m tests.benchmarks.scale [WORD] [--postgresql]

The pages come from the site's own list of routes, so a new one is measured unasked.
"""

import logging
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from io import StringIO
from itertools import count
from multiprocessing import get_context

from tests.benchmarks.measuring import (
    EXPORTS,
    client_of,
    cost,
    exporting,
    fetching,
    median,
    parser,
    set_up,
)
from tests.support.servers import Server

RUNS = 5
SIZES = (1, 10)
_BLANK = re.compile(r"<(?:\w+:)?(\w+)>")
#: In a site's own process: what can be measured there, by name, with its number of runs.
_measures = {}


def main():
    options = parser(__doc__)
    options.add_argument("word", nargs="?", default="", help="only what has this in its name")
    arguments = options.parse_args()
    with ExitStack() as stack:
        sites = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in SIZES]
        for site, times in zip(sites, SIZES, strict=True):
            runs, left_out = site.submit(_prepare, times, arguments.postgresql).result()
        print(f"{'':<52}{'Usual, ms':>10}{'10x, ms':>9}{'Ratio':>7}{'Queries':>14}{'kB':>14}")
        for name in (name for name in runs if arguments.word in name):
            turns = [[s.submit(_measure, name).result() for s in sites] for _ in range(runs[name])]
            usual, large = map(median, zip(*turns, strict=True))
            times = f"{usual.ms:>10.0f}{large.ms:>9.0f}{large.ms / usual.ms:>7.1f}"
            sizes = f"{usual.kilobytes:>7.0f}{large.kilobytes:>7.0f}"
            print(f"{name:<52}{times}{usual.queries:>7}{large.queries:>7}{sizes}", flush=True)
        print("\nNot pages, or in need of a secret:", *left_out)


def _measure(name):
    return cost(_measures[name][0])


def _prepare(times, postgresql):
    set_up(postgresql)
    from django.urls import get_resolver

    from icehouse.people import tokens
    from tests.benchmarks.community import Community

    logging.disable(logging.ERROR)
    site, left_out = Community(times), []
    browser = client_of(site.person)
    program = client_of(authorization=f"Bearer {tokens.issue(site.person)}")
    for route in dict.fromkeys(_routes(get_resolver())):
        client = program if route.startswith("/api/v1/") else browser
        found = {
            name: address
            for name, address in _addresses(route, site).items()
            if client.get(address).status_code in (200, 302)
        }
        _measures.update((name, (fetching(client, each), RUNS)) for name, each in found.items())
        left_out += [] if found else [route]
    _measures.update(_acts(site, browser) | _commands(postgresql) | _farewells(site))
    return {name: runs for name, (_action, runs) in _measures.items()}, left_out


def _routes(resolver, prefix="/"):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern)
        yield from _routes(each, route) if hasattr(each, "url_patterns") else [route]


def _addresses(route, site):
    """A route with its blanks filled in, for each kind of game that it can show."""
    name, blanks = _BLANK.sub(r"<\1>", route), set(_BLANK.findall(route))
    invited = site.event if "event_id" in blanks else site.club
    values = {
        "club_id": site.club.id,
        "event_id": site.event.id,
        "invite": (invited if blanks & {"event_id", "club_id"} else site.running).invite,
        "public_id": site.friends[0].public_id,
        "person_id": site.person.public_id,
        "object_id": site.person.pk,
        "key": "quicksand",
        "game": "quicksand",
        "puzzle_id": site.puzzle_id,
        "ply": 10,
        "number": 0,
        "before": site.running.log_length // 2,
    }
    kinds = {"": None}
    if blanks & {"table_id", "source_id"}:
        kinds = {", running": site.running.id, ", packed": site.finished.id}
        kinds |= {", imported": site.imported.id} if "source_id" in blanks else {}
    if blanks - {*values, "table_id", "source_id"}:
        return {}
    return {
        name + kind: _BLANK.sub(r"{\1}", route).format(table_id=each, source_id=each, **values)
        for kind, each in kinds.items()
    }


def _acts(site, browser):
    """What changes the site, and can be done again."""
    from icehouse.tables.selectors import find_table
    from icehouse.tables.services import moves

    def post(address, **form):
        assert browser.post(address, form).status_code == 302, address

    def move():
        table = find_table(site.running.id)
        (seat,) = table.waiting
        text = next(iter(table.position.menu(seat).moves()))
        moves.play(table.id, table.seating[seat].person_id, table.turn, text)

    numbers, table = count(), site.running.get_absolute_url()
    record = browser.get(f"/replay/{site.finished.id}.ice").text
    acts = {
        "Move": move,
        "Chat": lambda: post(table, action="chat", text="Hello"),
        "Open a table": lambda: post("/new/ambush", seat=1),
        "Import": lambda: post("/import", record=f'[Event "{next(numbers)}"]\n{record}'),
        "Rename": lambda: post("/account/name", name=f"Ann {next(numbers)}"),
    }
    exports = {f"Admin: {each}": exporting(browser, each) for each in EXPORTS}
    return {name: (act, RUNS) for name, act in acts.items()} | {
        name: (act, 1) for name, act in exports.items()
    }


def _commands(postgresql):
    """Those that work on a site's data."""
    from django.conf import settings
    from django.core.management import call_command

    def run(*arguments):
        call_command(*arguments, stdout=StringIO())

    def restore():
        with closing(Server()) as new:
            new.manage("restore", backup)

    backup = settings.DATA_DIR / "site.backup"
    lines = ["verify", "rerate", "tidy", "tidy --shrink", "deleteimports 365"]
    commands = {line: partial(run, *line.split()) for line in lines}
    if not postgresql:
        commands |= {"backup": partial(run, "backup", backup), "restore": restore}
    return {f"icehouse {name}": (command, 1) for name, command in commands.items()}


def _farewells(site):
    """What can be done only once, and so comes last."""
    from icehouse.accounts import services
    from icehouse.people.guests import new_guest
    from icehouse.people.models import Person
    from tests.benchmarks.history import add_games

    guest, heir = new_guest("Fay"), Person.objects.create_user("fay", password="fay", name="Fay")
    add_games(guest, site.friends, site.person.results.count())
    return {
        "Bring a guest's games into an account": (partial(services.merge, guest, heir), 1),
        "Delete an identity": (lambda: services.delete_identity(heir), 1),
    }


if __name__ == "__main__":
    main()

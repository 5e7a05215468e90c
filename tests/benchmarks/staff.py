"""Times the admin's pages and exports on a site with a long history.

python -m tests.benchmarks.staff [--games N] [--postgresql]
"""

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

RUNS = 7
LIST = "/admin/tables/table/"
PEOPLE = "/admin/people/person/"


def main():
    options = parser(__doc__)
    options.add_argument("--games", type=int, default=100_000)
    arguments = options.parse_args()
    set_up(arguments.postgresql)
    from icehouse.people.models import Person
    from tests.benchmarks.history import load

    load(arguments.games)
    client = client_of(Person.objects.create_superuser("admin"))
    print(f"{'Page':<28}{'ms':>8}{'Queries':>9}{'kB':>8}")
    for name, address in _pages().items():
        _report(name, median([cost(fetching(client, address)) for _ in range(RUNS)]))
    for export in EXPORTS:
        _report(export, cost(exporting(client, export)))


def _report(name, spent):
    print(f"{name:<28}{spent.ms:>8.0f}{spent.queries:>9}{spent.kilobytes:>8.0f}", flush=True)


def _pages():
    from icehouse.tables.models import Seat, Table

    longest = Table.objects.latest("log_length")
    name = Seat.objects.latest("id").name.upper()
    middle = Table.objects.count() // 100
    month = f"{longest.created_at:%Y-%m}"
    return {
        "Home": "/admin/",
        "People": PEOPLE,
        "People: search": f"{PEOPLE}?q={name}",
        "A person": f"{PEOPLE}{longest.host_id}/change/",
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
        "Filter: rated": f"{LIST}?rated=yes",
        "Filter: in an event": f"{LIST}?event=yes",
        "Filter: against the computer": f"{LIST}?computer=yes",
        "Filter: annulled": f"{LIST}?annulled=yes",
        "Filter: stuck": f"{LIST}?attention=stuck",
        "Filter: last move": f"{LIST}?moved=earlier",
        "Filter: one person": f"{LIST}?person={longest.host_id}",
        "Sorted by last move": f"{LIST}?o=-6",
        "Filter: three at once": f"{LIST}?game={longest.game}&status=over&ending=agreed",
        f"Table of {longest.log_length} entries": f"{LIST}{longest.id}/change/",
        "Overview: 30 days": f"{LIST}overview/",
        "Overview: all time": f"{LIST}overview/?days=all",
    }


if __name__ == "__main__":
    main()

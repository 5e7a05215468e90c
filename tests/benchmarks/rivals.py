"""Times people's pages for someone with 2,000 games and for someone with 20.

python -m tests.benchmarks.rivals [--games N] [--postgresql]
"""

from tests.benchmarks.measuring import client_of, cost, fetching, median, parser, set_up

RUNS = 25
FRIENDS = 10


def main():
    options = parser(__doc__)
    options.add_argument("--games", type=int, default=100_000, help="other people's")
    arguments = options.parse_args()
    set_up(arguments.postgresql)
    from tests.benchmarks.history import load

    load(arguments.games)
    few, many = _pages(20), _pages(2000)
    print(f"{'Page':<26}{'20 games, ms':>14}{'2,000, ms':>12}{'Ratio':>8}{'Queries':>10}")
    for name in few:
        runs = [(cost(few[name]), cost(many[name])) for _ in range(RUNS)]
        small, large = map(median, zip(*runs, strict=True))
        times = f"{small.ms:>14.1f}{large.ms:>12.1f}{large.ms / small.ms:>8.2f}"
        print(f"{name:<26}{times}{small.queries:>6}, {large.queries}")


def _pages(games):
    from icehouse.people.guests import new_guest
    from tests.benchmarks.history import add_games

    person, friends = new_guest("Ann"), [new_guest("Bob") for _ in range(FRIENDS)]
    add_games(person, friends, games)
    own, page = client_of(person), person.get_absolute_url()
    return {
        "Home": fetching(own, "/"),
        "My games": fetching(own, "/games"),
        "Their own page": fetching(own, page),
        "As an opponent sees it": fetching(client_of(friends[0]), page),
        "As a stranger sees it": fetching(client_of(), page),
        "The challenge form": fetching(own, f"{friends[0].get_absolute_url()}/challenge"),
        "A table, with our score": fetching(own, f"/t/{person.results.first().table_id}"),
    }


if __name__ == "__main__":
    main()

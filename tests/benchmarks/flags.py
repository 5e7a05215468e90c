"""How often each flag catches simulated abusers, and how often it is raised for the honest.

python -m tests.benchmarks.flags [--seed N] [--people N] [--repeats N] [--cache FOLDER]

Everything is seeded. The signs were tuned on seed 0, so report another.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from games import all_games
from games.bots import ladder
from icehouse.flags import signs
from icehouse.flags.measures import felt_lead
from icehouse.flags.signs import CLEAR_LEAD, SIGNS, WINDOW
from tests.benchmarks.flag_games import scripts
from tests.benchmarks.flag_people import FIXED, STALLS, Habits, Pool, career

HONEST = {
    "ordinary": Habits(),
    "picks weak opponents": Habits(picks_weak=True),
    "often invites new friends": Habits(guests=0.5),
    "plays only new guests": Habits(guests=1),
    "an event of new guests": Habits(guests=1, is_assigned=True),
    "often must leave": Habits(leaves=0.15),
    "slow thinker": Habits(pace=1 / 10, spread=1),
    "bad connection": Habits(drops=0.15),
}
ABUSES = {
    **{
        abuse: signs.NEW_GUESTS if who == "guests" else signs.SHORT_WINS
        for abuse, (who, _rounds) in FIXED.items()
    },
    "resigns": signs.RESIGNING_AHEAD,
    **dict.fromkeys(STALLS, signs.STALLING),
}


def population(name, habits, pools, args, games=WINDOW):
    """Each person's game and level, the signs that they raised, and how many games they abused."""
    for (game, level), pool in pools.items():
        rng = Random(f"{args.seed}/{name}/{game}/{level}")
        for _ in range(args.people):
            played, abused = zip(*career(habits, pool, rng, games), strict=True)
            windows = [played[max(0, end - WINDOW) : end] for end in range(1, games + 1)]
            yield game, level, {sign for sign in SIGNS if any(map(sign.find, windows))}, sum(abused)


def rate(outcomes):
    return f"{sum(outcomes) / len(outcomes):7.1%}" if outcomes else "      -"


def false_alarms(name, habits, pools, args, games=WINDOW):
    people = list(population(name, habits, pools, args, games))
    by_level = defaultdict(list)
    for game, level, raised, _abused in people:
        by_level[game, level].append(bool(raised))
    game, level = max(by_level, key=lambda key: sum(by_level[key]))
    each = "".join(f"{rate([sign in person[2] for person in people]):>17}" for sign in SIGNS)
    either = rate([bool(person[2]) for person in people])
    worst = f"{rate(by_level[game, level])} {game} {level + 1}"
    print(f"{name:<28}{len(people):>6}{each}{either}  {worst}")


def catches(abuse, share, pools, args):
    """Someone who never had the chance to do it is no abuser, and is left out."""
    everyone = population(f"{abuse}/{share}", Habits(abuse=abuse, share=share), pools, args)
    people = [(game, ABUSES[abuse] in raised, n) for game, _, raised, n in everyone if n]
    thrice = [caught for _, caught, abused in people if abused >= 3]
    once = [abused == 1 for _, _, abused in people]
    by_game = "".join(
        f"{rate([caught for key, caught, _ in people if key == game.key]):>11}"
        for game in all_games()
    )
    print(
        f"{ABUSES[abuse].name:<16}{abuse:<28}{share:5.0%}{len(people):>7}"
        f"{rate([caught for _, caught, _ in people])}{by_game}{len(thrice):>9}{rate(thrice)}"
        f"{rate(once):>11}"
    )


def clear_leads(played):
    """What a clear lead is worth."""
    for game in all_games():
        own = [script for script in played if script.game == game.key]
        ends = Counter(
            seat in script.winners
            for script in own
            for moment in script.moments
            for seat, lead in moment.leads.items()
            if felt_lead(lead, moment.shown[seat]) >= CLEAR_LEAD
        )
        share = ends[True] / ends.total()
        print(f"{game.key}: {len(own)} games; a clear lead won from {share:.0%} of positions")


def main():
    parser = argparse.ArgumentParser(description="Measure the flags on simulated people.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--people", type=int, default=200, help="of each kind, at each level")
    parser.add_argument("--repeats", type=int, default=2, help="games for each pair of levels")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the bots' games")
    args = parser.parse_args()
    played = scripts(args.seed, args.repeats, args.cache)
    clear_leads(played)
    pools = {
        (game.key, level): Pool(played, game.key, level)
        for game in all_games()
        for level in range(len(ladder(game)))
    }

    names = "".join(f"{sign.name:>17}" for sign in SIGNS)
    print(f"\n{'False alarms in ten games':<28}people{names}    any    worst level")
    for name, habits in HONEST.items():
        false_alarms(name, habits, pools, args)
    false_alarms("ordinary, in 50 games", Habits(), pools, args, games=50)

    keys = "".join(f"{game.key:>11}" for game in all_games())
    print(f"\n{'Caught in ten games':<44}share people    all{keys}  did it 3+ times  just once")
    for abuse in ABUSES:
        for share in (1, 0.5):
            catches(abuse, share, pools, args)


if __name__ == "__main__":
    main()

"""Whole games between the site's levels, which `flag_people` cuts short as people would."""

import pickle
from itertools import combinations_with_replacement, product
from random import Random
from typing import NamedTuple

from games import Match, Position, all_games
from games.bots import choose_move, ladder
from games.bots.duel import polls
from icehouse.flags.measures import leads, round_of, shown_leads

#: Cuts the top levels' thought short, alike on every machine.
THOUGHT = polls(60)


class Moment(NamedTuple):
    """Before a turn: the round, who is awaited, and the leads that the site and a player see."""

    round: int
    awaited: tuple[int, ...]
    leads: dict[int, float]
    shown: dict[int, float]


class Script(NamedTuple):
    game: str
    #: By seat, as rungs of the game's ladder from 0.
    levels: tuple[int, ...]
    moments: list[Moment]
    winners: tuple[int, ...]


def play(game, levels, rng):
    options = {option.key: rng.choice(option.values)[0] for option in game.options}
    match, names, moments = Match(Position.start(game, len(levels), **options)), ladder(game), []
    while not (position := match.position).outcome:
        number = round_of(position, len(moments))
        moments.append(
            Moment(number, position.awaited, leads(position, bool), shown_leads(position))
        )
        for seat in match.waiting:
            level = names[levels[seat - 1]]
            move = choose_move(position, seat, level, rng, THOUGHT(), match.fixed_move(seat))
            match, _turns = match.submit(seat, move)
    return Script(game.key, levels, moments, position.outcome.winners)


def line_ups(game, rng, repeats):
    """Every pair of levels, and neighbours more often. A larger table is filled with the two."""
    rungs = len(ladder(game))
    pairs = combinations_with_replacement(range(rungs), 2)
    repeats *= max(1, 10 // rungs)  # A short ladder has few pairs.
    for (low, high), seats in product(pairs, game.seat_counts):
        for _ in range(repeats * (4 if high - low <= 1 else 1)):
            levels = [low, high, *rng.choices([low, high], k=seats - 2)]
            yield tuple(rng.sample(levels, seats))


def scripts(seed, repeats, cache=None):
    """`cache` is a folder in which they are kept for the next run."""
    path = cache and cache / f"flag-games-{seed}-{repeats}.pickle"
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    rng = Random(seed)
    found = [
        play(game, levels, rng) for game in all_games() for levels in line_ups(game, rng, repeats)
    ]
    if path:
        path.write_bytes(pickle.dumps(found))
    return found

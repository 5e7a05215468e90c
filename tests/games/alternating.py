"""Short ways to set up and look at the games in which two seats take turns."""

from contextlib import suppress
from random import Random

from games import BadSetup, Position, game
from games.bots import Limit, choose_move, compare_move
from games.bots.duel import polls
from games.layouts import Layout
from tests.games.playouts import playout


def after(key, moves=""):
    position = Position.start(game(key))
    for move in moves.split():
        position = play(position, move).position
    return position


def play(position, move):
    return position.play({position.state.mover: move})


def menu(position):
    return position.menu(position.state.mover)


def pick(position, *keys):
    """The choice that a chain of picks ends on."""
    offered = menu(position)
    for key in keys:
        (choice,) = (each for each in offered.choices if each.key == key)
        offered = choice.then
    return choice


def story(position, move):
    return [(event.kind, str(event.phrase)) for event in play(position, move).events]


def random_positions(key, games):
    """Every position of some seeded random games, the final ones included."""
    start = after(key)
    return [turn.position for seed in range(games) for turn in playout(start, seed, 200)]


def composed_positions(key, count):
    """Accepted positions that play seldom reaches: crowded, with tall stacks and high scores."""
    rng, setup, found = Random(0), game(key).setup(), []
    while len(found) < count:
        stacks, heaps = {}, {heap.key: () for heap in setup.heaps}
        squares = rng.sample(setup.grid.names, rng.choice((2, 6, 36)))
        turns = rng.randrange(31)
        for seat, room in (1, squares[::2]), (2, squares[1::2]):
            aside = [heap.key for heap in setup.heaps if heap.seat == seat]
            sizes = ((1, 2, 3) * 5)[: (turns + seat % 2) // 2]
            for size in rng.sample(sizes, len(sizes)):
                if rng.random() < 0.25:
                    heaps[rng.choice(aside)] += (size,)
                else:
                    stacks = setup.put(Layout(stacks), rng.choice(room), seat, size).stacks
        picks = {pick.key: rng.choice(pick.values)[0] for pick in setup.picks}
        counts = {each.key: rng.choice((0, 1, each.most - 1)) for each in setup.counts}
        with suppress(BadSetup):
            text = setup.write(Layout(stacks, heaps, picks, counts))
            found.append(Position.from_text(game(key), text))
    return found


def running_positions(key, games):
    return [position for position in random_positions(key, games) if not position.outcome]


def bot_move(position, level, limit=200, seed=0):
    return choose_move(position, position.state.mover, level, Random(seed), polls(limit)())


def best_and_loss(position, move, limit=200):
    found = compare_move(position, move, Limit(time_up=polls(limit)()))
    return found.best.best, found.loss


def correction(key, number, move):
    """What an exercise of a game's lesson says about a try, or `None` if it does the task."""
    exercise = game(key).lesson()[number - 1]
    mistake = exercise.mistake(play(after(key, exercise.moves), move))
    return mistake and str(mistake)

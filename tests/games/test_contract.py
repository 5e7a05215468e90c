"""What the site, the records and the bots may assume of any game, checked on random play."""

import json
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games import Event, IllegalMove, Position, RulesError, all_games
from games.bots import LEVELS, choose_move
from games.bots.duel import polls
from games.curriculum import LESSONS, curriculum
from games.grid import Grid
from games.records import follow, read_one, write
from tests.fourth_game.registration import fourth_game
from tests.games.determinism import unsteady
from tests.games.playouts import playout, random_move, starts

with fourth_game():
    GAMES = all_games()
STARTS = [start for game in GAMES for start in starts(game)]

SIZES = {"cone": 1, "water": 2, "glass": 3}


def name(start):
    return "-".join([start.game.key, str(start.seats), *dict(start.options).values()])


@pytest.fixture(autouse=True)
def registered():
    with fourth_game():
        yield


@pytest.fixture(params=GAMES, ids=lambda game: game.key)
def game(request):
    return request.param


@pytest.fixture(params=STARTS, ids=name)
def start(request):
    return request.param


@pytest.fixture
def playouts(start):
    """About as many games for a game with many variants as for a game with one."""
    seeds = range(max(1, 4 // len(starts(start.game))))
    return [playout(start, seed, 150, leaving) for seed in seeds for leaving in (0, 0.015, 0.1)]


@pytest.fixture
def steps(start, playouts):
    """Each turn, with the position before it."""
    return [
        (before, turn)
        for turns in playouts
        for before, turn in zip((start, *(turn.position for turn in turns)), turns, strict=False)
    ]


@pytest.fixture
def to_move(steps):
    """A sample of positions, each with a seat that owes a move."""
    pairs = [(before, seat) for before, _ in steps for seat in before.awaited]
    return Random(0).sample(pairs, min(len(pairs), max(8, 60 // len(starts(pairs[0][0].game)))))


def through_json(data):
    return json.loads(json.dumps(data))


def assert_reads_well(phrase):
    text = phrase.render(names=lambda seat: f"Seat {seat}")
    assert text
    assert text == text.strip()
    assert not re.search(r"[{}]|None|\w+\(\w+=", text), text
    assert phrase.load(through_json(phrase.dump())) == phrase


def menus_in(menu):
    """A menu and every one that it leads to, each once."""
    found, unopened = {menu: None}, [menu]
    while unopened:
        for choice in unopened.pop().choices:
            if choice.then and choice.then not in found:
                found[choice.then] = None
                unopened.append(choice.then)
    return list(found)


def redrawn(scene, sketches):
    """The piles of a scene after some sketches."""
    piles = dict(scene.piles)
    for sketch in sketches:
        if sketch.turn:
            key, angle = sketch.turn
            (squares,) = (tile.squares for tile in scene.tiles if tile.key == key)
            side = round(len(squares) ** 0.5)
            clockwise = {
                square: squares[place % side * side + side - 1 - place // side]
                for place, square in enumerate(squares)
            }
            for _ in range(angle // 90):
                piles = {clockwise.get(square, square): pile for square, pile in piles.items()}
        piles = {square: pile for square, pile in (piles | dict(sketch.piles)).items() if pile}
    return piles


def assert_on_the_board(sketch, scene):
    named = [square for square, _ in (*sketch.piles, *sketch.marks, *sketch.tokens)]
    named += [square for path in sketch.paths for square in path]
    assert set(named) <= {square for tile in scene.tiles for square in tile.squares}
    if sketch.turn:
        assert sketch.turn[0] in {tile.key for tile in scene.tiles}
        assert sketch.turn[1] in (90, 180, 270)


def census(position):
    """How many pyramids each seat has of each size: in hand, on the board or captured."""
    scene = position.scene()
    pieces = [piece for pile in scene.piles.values() for piece in pile.pieces]
    pieces += [piece for stash in scene.stashes for piece in stash.captures]
    counts = Counter(
        (piece.seat, SIZES.get(piece.shape, piece.size)) for piece in pieces if piece.shape != "ant"
    )
    for seat, reserve in enumerate(position.as_json()["reserves"], 1):
        assert min(reserve) >= 0
        counts.update({(seat, size): amount for size, amount in enumerate(reserve, 1)})
    return counts


def used_up(turn, gone):
    """What the rules let leave play for good in a turn. Most games have nothing of the kind."""
    match turn.position.game.key:
        case "ambush":
            paid = re.findall(r"(\d):([SML])/", turn.moves[0])
            return Counter((int(seat), " SML".index(size)) for seat, size in paid)
        case "antshouse":
            return Counter((seat, size) for seat, size in gone if size != SIZES["cone"])
    return Counter()


def some_fixed_moves(position, rng):
    """Moves that the seats might have fixed, leavers included."""
    everyone = replace(position, left=frozenset())
    return tuple(
        (seat, random_move(everyone.fixed_menu(seat), rng)) for seat in position.fixed_seats
    )


def test_a_game_describes_itself(game):
    assert re.fullmatch(r"[a-z][a-z0-9-]*", game.key)
    assert game.title
    labels = [label for option in game.options for label in dict(option.values).values()]
    labels += [*(option.label for option in game.options), *game.option_notes.values()]
    for phrase in (game.summary, *game.endings.values(), *labels):
        assert_reads_well(phrase)
    assert follow(Position.start(game), game.sample).position.scene().piles


def test_pyramids_are_conserved(steps):
    for before, turn in steps:
        had, has = census(before), census(turn.position)
        assert not has - had, turn.moves
        assert had - has == used_up(turn, had - has), turn.moves


def test_a_running_game_awaits_a_seat_and_an_ended_one_says_why(start, steps):
    for _, turn in steps:
        position = turn.position
        if outcome := position.outcome:
            assert outcome.reason in (*start.game.endings, "left", "deserted")
            assert set(outcome.winners) <= set(position.remaining)
            assert_reads_well(outcome.phrase)
        else:
            awaited = position.awaited
            assert awaited
            assert list(awaited) == sorted(set(awaited) & set(position.remaining))
            assert len(awaited) == 1 or not start.game.alternating
            assert len(awaited) == 1 or not position.fixed_seats


def test_every_move_and_standing_has_words(steps):
    for before, turn in steps[::5]:
        phrases = [before.in_words(move) for move in turn.moves]
        if standing := turn.position.standing():
            phrases += [standing.lead, standing.ending, *(gauge.label for gauge in standing.gauges)]
            assert all(gauge.value >= 0 for gauge in standing.gauges)
        for phrase in filter(None, phrases):
            assert_reads_well(phrase)


def test_positions_and_events_survive_storage(start, steps):
    for _, turn in steps:
        loaded = Position.load(start.game, through_json(turn.position.dump()))
        assert loaded == turn.position
        assert hash(loaded) == hash(turn.position)
        assert through_json(loaded.as_json()) == turn.position.as_json()
        assert tuple(Event.load(through_json(event.dump())) for event in turn.events) == turn.events


def test_a_turn_repeats_from_its_written_moves(steps):
    for before, turn in steps:
        assert before.repeat(turn.moves) == turn


def test_a_written_record_replays(start, playouts):
    for turns in playouts:
        while turns[-1].position.fixed_seats:
            turns = turns[:-1]
        end = turns[-1].position
        record = read_one(write(end, [turn.moves for turn in turns], {}))
        assert [turn.moves for turn in record.turns] == [turn.moves for turn in turns]
        assert (record.start.dump(), record.position.dump()) == (start.dump(), end.dump())


def test_events_lead_from_one_scene_to_the_next(steps):
    for before, turn in steps:
        scene = before.scene()
        assert turn.events
        for event in turn.events:
            assert event.kind
            assert_reads_well(event.phrase)
            assert_on_the_board(event.sketch, scene)
        sketches = [event.sketch for event in turn.events]
        assert redrawn(scene, sketches) == turn.position.scene().piles, turn.moves


def test_a_scene_shows_the_board_and_every_seat(to_move):
    for position, seat in to_move:
        scene = position.scene()
        squares = [square for tile in scene.tiles for square in tile.squares]
        assert sorted(squares) == sorted(Grid(scene.size).names)
        assert set(scene.piles) == set(position.as_json()["board"]) <= set(squares)
        assert [stash.seat for stash in scene.stashes] == list(range(1, position.seats + 1))
        assert [stash.score for stash in scene.stashes] == list(
            position.scores or [None] * position.seats
        )
        assert position.facing(seat) in (0, 90, 180, 270)
        stocks = [stock.pile for stash in scene.stashes for stock in stash.stocks]
        words = [named.name for named in (*scene.tiles, *scene.piles.values(), *stocks)]
        for phrase in filter(None, [*words, scene.caption, *(each.note for each in scene.stashes)]):
            assert_reads_well(phrase)


def test_each_choice_is_unique_and_names_something_in_the_scene(to_move):
    for position, seat in to_move:
        scene = position.scene()
        spots = {
            "square": Grid(scene.size).names,
            "stock": [stock.key for stock in scene.stashes[seat - 1].stocks],
            "tile": [tile.key for tile in scene.tiles],
        }
        menus = menus_in(position.menu(seat))
        for menu in menus:
            places = [(choice.spot, choice.key) for choice in menu.choices]
            assert 0 < len(places) == len(set(places))
            for choice in menu.choices:
                assert choice.key in spots.get(choice.spot, [choice.key])
                assert choice.spot != "turn" or choice.sketch.turn
        for choice in {choice for menu in menus for choice in menu.choices}:
            assert_on_the_board(choice.sketch, scene)
            assert_reads_well(choice.label)
        for prompt in {menu.prompt for menu in menus}:
            assert_reads_well(prompt)


def test_every_move_on_offer_has_one_spelling_and_plays(to_move):
    rng = Random(0)
    for position, seat in to_move:
        menu = position.menu(seat)
        moves = list(menu.moves())
        assert len(moves) == len(set(moves))
        assert not [move for move in moves if re.search(r"[\s:{}\[\]]", move)]
        others = {each: random_move(position.menu(each), rng) for each in position.awaited}
        # One move through each first choice, so that no kind of move is left out.
        for choice in menu.choices:
            move = choice.text + random_move(choice.then, rng)
            assert "".join(step.text for step in menu.trace(move)) == move
            assert {position.check(seat, typed) for typed in (move.lower(), move.upper())} == {move}
            turn = position.play(others | {seat: move}, some_fixed_moves(position, rng))
            assert f"{seat}:{move}" in turn.moves or turn.position.fixed_seats == position.awaited


def test_a_refused_move_has_a_reason(steps, to_move):
    rng = Random(0)
    played = [move.partition(":")[2] for _, turn in steps for move in turn.moves]
    reasons = []
    for position, seat in to_move:
        for move in rng.choices(played, k=20):
            cut = rng.randrange(len(move))
            for text in (move, move[:cut], move[:cut] + rng.choice("a9LZ0-/~,é") + move[cut + 1 :]):
                try:
                    assert position.menu(seat).trace(position.check(seat, text))
                except RulesError as refusal:
                    reasons.append((type(refusal), refusal.reason))
    assert IllegalMove in dict(reasons)
    for _, reason in set(reasons):
        assert_reads_well(reason)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_gives_a_legal_move(to_move, level):
    for allowance, (position, seat) in enumerate(to_move[:4]):
        move = choose_move(position, seat, level, Random(0), polls(allowance)())
        assert position.menu(seat).trace(move)


@pytest.mark.parametrize(
    ("exercise", "match"),
    [
        pytest.param(*step, id=f"{game.key}-{lesson}-{number}")
        for game in GAMES
        for lesson in LESSONS
        for number, step in enumerate(curriculum(game, lesson), 1)
    ],
)
def test_a_lesson_can_be_solved_and_can_be_failed(exercise, match):
    assert match.waiting == (1,)

    def mistake(move):
        _, (turn,) = match.submit(1, move)
        return exercise.mistake(turn)

    assert mistake(exercise.answer) is None
    correction = next(filter(None, map(mistake, match.position.menu(1).moves())), None)
    assert correction, "every legal move solves it"
    for phrase in (
        exercise.title,
        exercise.explanation,
        exercise.task,
        exercise.praise,
        correction,
    ):
        assert_reads_well(phrase)


def test_every_game_is_deterministic():
    assert unsteady(GAMES) == {game.key: set() for game in GAMES}

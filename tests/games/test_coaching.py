"""Tips have cues that really come, and threats are exactly what some legal move captures."""

import pytest

import games
from games import Position, records
from games.coasters import DESTINATIONS, GRID, Spin
from tests.games.playouts import playout, starts


def after(key, moves):
    return records.follow(Position.start(games.game(key)), moves).position


def cues_of(menu, stage="first", seen=None):
    seen = set() if seen is None else seen
    for choice in menu.choices:
        yield from (f"{stage}:{choice.spot}", f"picked:{choice.spot}:{choice.key}")
        if choice.then and choice.then not in seen:
            seen.add(choice.then)
            yield from cues_of(choice.then, "next", seen)


def cues_in_play(game):
    for seed in range(20):
        for start in starts(game)[::-3]:
            for turn in playout(start, seed, 60):
                yield from (f"event:{event.kind}" for event in turn.events)
                for seat in turn.position.awaited[:1]:
                    yield from cues_of(turn.position.menu(seat))


@pytest.mark.parametrize("key", ["ambush", "quicksand", "antshouse"])
def test_every_tip_has_a_cue_that_comes_in_play(key):
    game = games.game(key)
    unmet = set(game.coaching(Position.start(game).state).tips) - {"start"}
    cues = cues_in_play(game)
    while unmet and (cue := next(cues, None)):
        unmet.discard(cue)
    assert not unmet


def test_the_goal_of_a_one_way_race_has_no_way_back():
    game = games.game("antshouse")
    there, back = (
        game.coaching(Position.start(game, route=route).state) for route in ("one-way", "return")
    )
    assert ("load" in str(there.goal[0]), "load" in str(back.goal[0])) == (False, True)
    assert there.tips["start"] == there.goal[0]


def capturable(position, victim):
    """By playing every move, and following each captured piece back to where it stands now."""
    [mover], piles, squares = position.awaited, position.scene().piles, set()
    for move in position.menu(mover).moves():
        origins = GRID.names
        for event in position.play({mover: move}).events:
            if event.sketch.turn:
                carried = DESTINATIONS[Spin(*event.sketch.turn)]
                origins = [GRID.names[carried.index(to)] for to in range(len(carried))]
            taken = (at for at, mark in event.sketch.marks if mark == "taken")
            squares.update(origins[GRID.squares[at]] for at in taken)
    return {at for at in squares if piles[at].pieces[0].seat == victim}


@pytest.mark.parametrize(("key", "games_played", "step"), [("ambush", 4, 1), ("quicksand", 2, 7)])
def test_threats_are_what_the_next_move_can_capture(key, games_played, step):
    game, found = games.game(key), 0
    for seed in range(games_played):
        for turn in playout(Position.start(game), seed, 40)[::step]:
            for victim in (3 - mover for mover in turn.position.awaited):
                threats = game.threats(turn.position.state, victim)
                assert set(threats) == capturable(turn.position, victim)
                found += len(threats)
    assert found > 10


@pytest.mark.parametrize(
    ("key", "moves", "squares"),
    [
        ("ambush", "Sc4 Sd4", ("c4",)),
        ("ambush", "Sa1 Sb2", ()),
        # The coaster that is locked now will be free for the opponent.
        ("ambush", "Sb1 Sb2 Sf6 Sb4 Sf1 S/SW90", ("a2",)),
        ("quicksand", "Sb2/NE90 Sc3/NE90", ("b2",)),
        ("quicksand", "Sb2/NE90 Mc3/NE90", ()),
    ],
)
def test_on_my_own_turn_threats_are_those_of_the_board_as_it_stands(key, moves, squares):
    position = after(key, moves)
    assert position.game.threats(position.state, 1) == squares

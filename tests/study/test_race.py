"""The review of a race, held against what the rules did."""

from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

import games
from games import Position, records
from games.records import Record
from icehouse.study.presenters.race import race
from icehouse.study.sources import Source, find_source
from tests.support.tables import Party

START = "1:Ad1 2:Ad8"


def source_of(moves, **options):
    start = Position.start(games.game("antshouse"), **options)
    return Source("", records.follow(start, moves))


def at_random(seed, seats, weapons):
    start = position = Position.start(games.game("antshouse"), seats, weapons=weapons)
    rng, fixed, turns = Random(seed), (), []
    while not position.outcome and position.round < 25:
        moves = {seat: rng.choice(list(position.menu(seat).moves())) for seat in position.awaited}
        turns.append(position.play(moves, fixed))
        position = turns[-1].position
        fixed = (fixed or tuple(moves.items())) if position.fixed_seats else ()
    return Record(start, tuple(turns))


@pytest.mark.parametrize(("seats", "weapons"), [(2, "sealed"), (4, "sealed"), (4, "open")])
def test_every_weapon_has_one_verdict_and_only_a_miss_goes_back(seats, weapons):
    record = at_random(seats, seats, weapons)
    rounds = race(Source("", record), None).rounds
    assert [each.lap.number for each in rounds] == list(range(1, len(rounds) + 1))
    first = 0
    for lap, _words in rounds:
        events = [event for turn in record.turns[first : lap.ply] for event in turn.events]
        (orders,) = (event for event in events if event.kind == "orders")
        armed = [piece.seat for _square, piece in orders.sketch.tokens if piece.shape != "ant"]
        assert sorted(shot.seat for shot in lap.shots) == sorted(armed)
        back = {dict(e.phrase.fillers)["who"].seat for e in events if e.kind == "miss"}
        assert {shot.seat for shot in lap.shots if "misses" in str(shot.verdict)} == back
        gauges = record.turns[lap.ply - 1].position.standing().gauges
        assert [int(str(each.label).split()[0]) for each in gauges] == list(lap.to_go.values())
        first = lap.ply


def test_hits_misses_and_setbacks_are_told_and_tallied():
    rounds = "1:d2,Ga5 2:d7,Ca4 1:d3 2:d6 1:d4 2:e5 1:d5 2:e4,Gd5"
    found = race(source_of(f"{START} {rounds}"), 2)
    assert found.verdicts == {
        3: "Blue's cone lands · Red's glass misses",
        6: "Blue's glass hits Red",
    }
    assert found.weapons == ["Magnifying glass", "Pine cone"]
    assert [(each.name, each.tally) for each in found.runners] == [
        ("Blue", [(1, 1), (1, 1)]),
        ("Red", [(0, 1), (0, 0)]),
    ]
    assert [(ply, strip_tags(story)) for ply, story in found.moments] == [
        (6, "Round 4: Red is set back 3 steps."),
        (6, "Round 4: Blue takes the lead."),
    ]
    assert 'form="go" name="to" value="6"' in render_to_string(
        "study/parts/race.html", {"race": found}
    )


def test_burning_ones_own_ant_is_no_hit_and_washing_it_is():
    found = race(source_of(f"{START} 1:d2,Gd2 2:d7,We8"), None)
    assert [sum(hits for hits, _shots in each.tally) for each in found.runners] == [0, 1]


def test_there_is_none_before_a_round_or_for_another_game():
    assert race(source_of(START), 1) is None
    assert race(Source("", records.read_one('[Game "ambush"] Sb3 Sc3')), 1) is None


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("weapons", "played", "secrets"),
    [
        ("sealed", "1:d2,Ca4 2:d7", ("1:d3,Gd6", "1:c1")),
        ("open", "1:d2 2:d7 1:Ca4 2:pass", ("1:d3 2:d6 2:Gd3", "1:c1 2:e8 2:Gd3")),
    ],
)
def test_twin_games_that_differ_in_a_secret_have_one_race(weapons, played, secrets):
    twins = (
        Party("antshouse", options={"weapons": weapons}).play(f"{START} {played} {secret}")
        for secret in secrets
    )
    one, other = (race(find_source(party.id), 2) for party in twins)
    assert one == other
    assert list(one.verdicts.values()) == ["Ann's cone lands"]


@pytest.mark.django_db
def test_whoever_leaves_drops_out_of_the_race():
    party = Party("antshouse", seats=3).play(f"{START} 3:Aa4 1:d2 2:d7 3:b4 3:leave 1:d3 2:d6")
    found = race(find_source(party.id), None)
    assert [len(each.points.split()) for each in found.runners] == [3, 3, 2]


@pytest.mark.django_db(transaction=True)
def test_the_board_has_it_once_the_game_is_over_with_each_round_listed_once(client):
    party = Party("antshouse").play(f"{START} 1:d2,Gd7 2:d7 2:Ae8 1:d3 2:e7")
    assertNotContains(client.get(f"/replay/{party.id}", follow=True), "race-title")
    page = client.get(f"/review/{party.play('2:leave').id}")
    assertContains(page, 'id="race-title"')
    assertContains(page, '<span class="turns__verdict">Ann&#x27;s glass hits Bob</span>', 1)
    assertContains(page, '<li data-ply="3" class="is-superseded">')

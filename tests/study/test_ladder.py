"""The computer's levels: which are on offer, and each person's record against them."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

import games
from games import Position, records
from games.bots import ladder as levels_of
from icehouse.accounts import services as accounts
from icehouse.lib.refusals import Invalid
from icehouse.people.guests import new_guest
from icehouse.study import ladder
from icehouse.tables.services import moves, opening
from tests.staff.admins import LIST, signed_in, staff
from tests.support.tables import Party

pytestmark = pytest.mark.django_db
AMBUSH = games.game("ambush")
LEVELS = levels_of(AMBUSH)


def finish(person, level, *, wins, **plan):
    """A game against a bot, in which each has moved and then one resigns."""
    start = Position.start(AMBUSH)
    table = opening.open_table(person, opening.Plan(start, host_seat=1, bots={2: level}, **plan))
    table = moves.play(table.id, person.pk, table.turn, "Sb3")
    moves.play_for_bot(table.id, 2, table.turn, "Sc3")
    if wins:
        table = moves.play(table.id, person.pk, table.turn + 1, "Sf6")
        moves.play_for_bot(table.id, 2, table.turn, "leave")
    else:
        moves.play(table.id, person.pk, table.turn + 1, "leave")
    return table.get_absolute_url()


def record_of(person):
    return {rung.level: rung.record for rung in ladder.rungs(person.pk, AMBUSH) if rung.is_tried}


def offered(page):
    return tuple(re.findall(r'name="bot" value="(\w+)"', page.text))


@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_each_page_offers_the_games_own_ladder(client, game):
    for page in ("computer", "analysis"):
        assert offered(client.get(f"/{page}/{game.key}")) == levels_of(game)
    waiting = Party(game.key, present=1)
    page = waiting.client(1).get(f"/t/{waiting.id}")
    assert tuple(re.findall(r'value="bot:2:(\w+)"', page.text)) == levels_of(game)


@pytest.mark.parametrize(("key", "number"), [("ambush", 8), ("quicksand", 7), ("antshouse", 3)])
def test_a_level_goes_by_its_number_in_its_own_game(client, key, number):
    table = client.post(f"/computer/{key}", {"bot": "hard"}).url.removeprefix("/t/")
    assertContains(client.get(f"/t/{table}"), f"Computer (level {number})")
    assertContains(client.get("/games"), f"<bdi>Level {number}</bdi>")
    assertContains(client.get(f"/t/{table}"), f'href="/computer/{key}"')
    assertNotContains(Client().get(f"/t/{table}"), f'href="/computer/{key}"')
    reviewed = signed_in(staff("reviewer", group="Reviewers")).get(f"{LIST}{table}/change/")
    assertContains(reviewed, f"Computer (level {number})")
    assertNotContains(reviewed, "(hard)")


def test_a_refused_game_against_the_computer_keeps_its_level_and_variant(client):
    fields = {"bot": "medium", "route": "one-way", "clock": "custom", "seconds": 1}
    page = client.post("/computer/antshouse", fields)
    assertContains(page, 'value="medium" aria-label="Level 2" checked', status_code=422)
    assert 'value="one-way" checked' in page.text


def test_a_bot_is_seated_only_at_a_level_that_its_game_knows():
    for level in ("random", *LEVELS):
        assert Party(bots={2: level}).table.seating[2].bot == level
    with pytest.raises(Invalid, match=r"one of: random, easy, medium, hard\.$"):
        Party("antshouse", bots={2: "expert"})


def test_the_level_above_the_highest_beaten_is_suggested(client):
    assert offered(client.get("/"))[0] == LEVELS[0]
    assertNotContains(client.get("/computer/ambush"), "Your results")
    client.force_login(ann := new_guest("Ann"))

    lost = client.get(finish(ann, LEVELS[0], wins=False))
    assertContains(lost, "Won 0, drawn 0, lost 1")
    assertNotContains(lost, "Next: ")

    won = client.get(finish(ann, LEVELS[2], wins=True))
    assertContains(won, f'value="again:{LEVELS[3]}">Next: ')
    finish(ann, LEVELS[0], wins=True)
    assert offered(client.get("/"))[:2] == (LEVELS[3], levels_of(games.game("quicksand"))[0])
    assert record_of(ann) == {LEVELS[0]: (1, 0, 1), LEVELS[2]: (1, 0, 0)}
    levels = client.get("/computer/ambush")
    assertContains(levels, 'aria-label="Level 4" checked')
    assertContains(levels, "Won 1", count=2)

    finish(ann, LEVELS[-1], wins=True)
    assert offered(client.get("/"))[0] == LEVELS[-1]


def test_a_game_from_a_chosen_position_or_with_a_friend_does_not_count():
    given = records.follow(Position.start(AMBUSH), "Sa1 Sa6").turns
    finish(ann := new_guest("Ann"), "easy", wins=True, opening=given)
    friends = Party().play("Sb3 Sc3 leave")
    assert record_of(ann) == record_of(friends.people[1]) == {}


def test_a_record_follows_a_guest_into_their_account_and_goes_with_it():
    guest, member = new_guest("Ann"), new_guest("Ann")
    finish(guest, "easy", wins=True)
    finish(guest, "hard", wins=False)
    finish(member, "easy", wins=False)
    accounts.merge(guest, member)
    accounts.finish_merging(member)
    assert record_of(member) == {"easy": (1, 0, 1), "hard": (0, 0, 1)}
    accounts.delete_identity(member)
    assert record_of(member) == {}

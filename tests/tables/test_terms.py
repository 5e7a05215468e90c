"""Rated games, matches and assigned tables."""

import pytest

import games
from icehouse.lib.refusals import Conflict, Invalid
from icehouse.people.guests import new_guest
from icehouse.tables.matches import match_winners
from icehouse.tables.models import Offer, Status
from icehouse.tables.selectors import find_table
from icehouse.tables.services import endings, moves, offers, opening, presence, seating
from tests.support.tables import Party, next_game

pytestmark = pytest.mark.django_db


def assigned(game="ambush", **options):
    ann, bob = new_guest("Ann"), new_guest("Bob")
    plan = opening.Plan(games.Position.start(games.game(game), **options))
    return opening.assign_table(ann.pk, plan, [ann, bob], 30).id, ann.pk, bob.pk


def test_a_rated_game_has_no_takeback_bot_or_opening():
    party = Party(rated=True).play("Sa1")
    with pytest.raises(Conflict):
        offers.make(party.id, party[1], Offer.TAKEBACK)
    turn = party.table.position.start(party.table.rules).play({1: "Sa1"})
    for plan in ({"bots": {2: "easy"}}, {"opening": [turn]}, {"one_device": True}):
        with pytest.raises(Invalid, match="rated"):
            Party(rated=True, **plan)


def test_a_match_by_games_ends_when_its_leader_cannot_be_caught():
    party = Party(match_games=3).play("2:leave")
    assert match_winners(party.table) is None
    assert match_winners(next_game(party).play("1:leave").table) == [2]
    fresh = next_game(party).table
    assert (fresh.set_number, fresh.tally, fresh.match_games) == (1, [], 3)


def test_a_match_by_games_is_drawn_whoever_has_more_pips():
    party = Party(match_games=2).play("Sb2 Sc2 Sd2 2:leave")
    assert match_winners(next_game(party).play("2:leave").table) == []


def test_nobody_aborts_or_leaves_an_assigned_table():
    table_id, ann, bob = assigned()
    assert find_table(table_id).status == Status.PLAYING
    for act, person in [(endings.abort, bob), (seating.stand_up, bob), (endings.cancel, ann)]:
        with pytest.raises(Conflict):
            act(table_id, person)


def test_each_seat_has_its_own_time_for_a_first_move(wait):
    table_id, ann, _bob = assigned()
    wait(29)
    moves.play(table_id, ann, 0, "Sa1")
    wait(29)
    assert find_table(table_id).status == Status.PLAYING
    wait(1)
    assert (find_table(table_id).ending, find_table(table_id).winners) == ("forfeit", [1])


def test_nobody_forfeits_once_both_have_moved_or_by_an_outage(wait):
    presence.beat("web")
    table_id, ann, bob = assigned()
    wait(3600)
    presence.beat("restarted")
    moves.play(table_id, ann, 0, "Sa1")
    assert moves.play(table_id, bob, 1, "Sb2").forfeit_at is None


def test_a_double_forfeit_has_no_result(wait):
    table_id, _ann, _bob = assigned("antshouse", start="corners")
    wait(30)
    assert (find_table(table_id).status, find_table(table_id).ending) == ("aborted", "forfeit")

"""Nobody wins a match by pips by giving up one of its games."""

from datetime import timedelta

import pytest

from icehouse.tables.clock import TimeControl
from icehouse.tables.models import MatchBy, Offer, Table
from tests.staff.admins import agree
from tests.support.tables import Party, next_game

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]
WARNING = "Resign this game, and lose the whole match?"


def ann_leads(games=2, **plan):
    """Ann, who has taken a pip, is to move from seat 2 of the second game."""
    party = Party(match_games=games, match_by=MatchBy.PIPS, **plan).play("Sb2 Sc2 Sd2")
    agree(party, Offer.DRAW)
    return next_game(party).play("Sa1 Sf6 Sa6")


def page(party, seat=2):
    return party.client(seat).get(f"/t/{party.id}").text


def press(party, seat, action):
    assert party.client(seat).post(f"/t/{party.id}", {"action": action}).status_code == 302


@pytest.mark.parametrize("games", [2, 5])
def test_to_resign_loses_the_match_as_the_dialog_says(games):
    party = ann_leads(games)
    assert WARNING in page(party)
    press(party, 2, "resign")
    assert "Bob wins the match" in page(party)
    assert next_game(party).table.set_number == 1


def test_to_run_out_of_time_loses_it(wait):
    party = ann_leads(clock=TimeControl.fischer(60, 0))
    wait(60)
    assert "Bob wins the match" in page(party)


def test_to_be_claimed_against_loses_it(wait):
    party = ann_leads()
    wait(timedelta(days=7))
    press(party, 1, "claim")
    assert "Bob wins the match" in page(party)


def test_one_that_nobody_leaves_goes_by_its_pips():
    agree(party := ann_leads(), Offer.DRAW)
    assert "Ann wins the match" in page(party)


def test_a_match_by_games_loses_one_game_by_a_resignation():
    party = Party(match_games=3).play("Sa1 Sf6")
    assert WARNING not in page(party)
    press(party, 2, "resign")
    assert "Next game" in page(party)


def test_the_invitation_says_so(client):
    party = Party(present=1, match_games=2, match_by=MatchBy.PIPS)
    assert "loses the match" in client.get(party.table.invite_path).text


def test_a_match_under_the_earlier_rule_keeps_it_to_its_end_and_no_further():
    party = Party(match_games=2, match_by=MatchBy.PIPS)
    Table.objects.update(leaving_loses_match=False)
    next_game(party.play("Sb2 Sc2 Sd2 2:leave"))
    assert WARNING not in page(party)
    press(party, 2, "resign")
    assert "Ann wins the match" in page(party)
    assert WARNING in page(next_game(party))

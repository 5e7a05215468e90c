"""A guest who signs in as someone at the same table. Nobody beats themselves."""

from io import StringIO

import pytest
from django.core.management import call_command

from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.rivals.models import Rating, Result
from icehouse.tables.clock import SECOND, TimeControl
from icehouse.tables.selectors import find_table
from icehouse.tables.services import endings, opening, seating
from tests.accounts.visits import PASSWORD
from tests.belongings.doors import browser_of, go_through
from tests.belongings.furnishing import enter, hand_over, plan
from tests.clubs.nights import Night
from tests.rivals.games import between


def gains():
    return [Rating.objects.count(), Result.objects.count()]


def test_a_game_against_oneself_is_called_off(account, guest, visitor):
    party = between(account, guest, rated=True).play("Sa1 Sb2")
    assert "A game against yourself is called off" in visitor.get("/sign-in").text
    go_through(visitor)
    assert (party.table.status, party.table.winners, gains()) == ("aborted", [], [0, 0])
    assert "Both players were the same person" in visitor.get(f"/t/{party.id}").text
    assert "offer:rematch" not in visitor.get(f"/t/{party.id}").text
    call_command("verify", stdout=StringIO())


def test_before_the_first_move_the_seat_is_free_for_the_friend_again(account, guest, visitor):
    table = opening.open_table(account, plan(rated=True))
    visitor.post(table.invite_path)
    go_through(visitor)
    assert find_table(table.id).free_seats == [2]
    seating.join(table.id, new_guest("Bob"), table.invite)
    assert find_table(table.id).status == "playing"


def test_an_events_game_against_oneself_scores_nothing(account, guest, visitor):
    night = Night(1, rated=True)
    browser_of(night.organiser).post(f"/e/{night.id}", {"action": "withdraw"})
    for person in (account, guest):
        enter(night, person)
    (table,) = night.start().running
    go_through(visitor)
    assert find_table(table.id).ending == "same_person"
    assert ({*night.points.values()}, gains()) == ({0}, [0, 0])


@pytest.mark.parametrize("loser", ["Annabel", "Bob"])
def test_others_play_on_and_the_game_counts_as_one_against_them(account, guest, visitor, loser):
    bob = new_guest("Bob")
    party = between(account, guest, bob, game="antshouse", rated=True)
    party.play(f"1:{next(iter(party.table.position.menu(1).moves()))}")
    go_through(visitor)
    assert (party.table.status, list(party.table.position.remaining)) == ("playing", [1, 3])
    endings.resign(party.id, Person.objects.get(name=loser).pk)
    winner = account if loser == "Bob" else bob
    assert Result.objects.get(outcome="win").person == winner
    assert gains() == [2, 2]
    low, high = sorted(Rating.objects.all(), key=lambda rating: rating.mu)
    assert (high.person, high.value - 1500) == (winner, 1500 - low.value)


def test_a_seat_that_the_guest_was_handed_goes_back(account, guest, visitor):
    party = between(account, bob := new_guest("Bob")).play("Sa1 Sb2")
    hand_over(party, 2, guest, account)
    go_through(visitor)
    assert (party.table.status, party.table.seating[2].person) == ("playing", bob)


def test_a_win_over_ones_own_guest_leaves_the_record(account, guest, visitor):
    between(account, guest).play("2:leave")
    assert gains() == [0, 2]
    go_through(visitor)
    assert gains() == [0, 0]


@pytest.mark.parametrize("way", ["resignation", "clock", "claim", "deletion"])
def test_a_table_that_a_merge_left_running_ends_with_no_gain(account, guest, time_machine, way):
    """As an outage in mid-merge leaves it, and as every merge did in 0.2.0."""
    clock = TimeControl(60 * SECOND, 0) if way == "clock" else None
    party = between(guest, account, rated=True, clock=clock).play("Sa1 Sb2")
    Person.objects.filter(pk=guest.pk).update(heir=account, is_active=False)
    time_machine.move_to(party.table.created_at)
    time_machine.shift(8 * 24 * 60 * 60)
    browser = browser_of(account)
    if way == "deletion":
        browser.post("/account/delete", {"password": PASSWORD})
    else:
        browser.post(f"/t/{party.id}", {"action": "claim" if way == "claim" else "resign"})
    ending = {"clock": "timeout", "claim": "claimed"}.get(way, "resigned")
    call_command("rerate", stdout=StringIO())
    assert (party.table.ending, gains()) == (ending, [0, 0])

"""Meeting a stranger: who is paired, what the wait looks like, and a host who has gone."""

from datetime import timedelta
from secrets import token_hex
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

import games
from icehouse.people import guests
from icehouse.rivals.finding import CLOCK, PATIENCE, find_opponent
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Ending
from icehouse.tables.selectors import find_table
from icehouse.tables.services import presence, seating, timers
from tests.lobby.reading import lists
from tests.rivals.games import between, client_of
from tests.support.tables import Party, attend

AMBUSH = games.game("ambush")
PUBLIC = {"present": 1, "listed": True, "open_to_anyone": True}


@pytest.fixture
def wait(time_machine):
    return lambda time: time_machine.move_to(timezone.now() + time)


def find(client):
    return find_table(client.post("/find/ambush").url.rpartition("/")[2])


def test_the_page_says_that_it_is_looking(ann):
    page = client_of(ann).post("/find/ambush", follow=True).text
    in_sight = page.partition('id="more"')[0]
    assert "Looking for an opponent" in in_sight
    assert "Play the computer meanwhile" in in_sight
    assert "Invite link" not in in_sight


@pytest.mark.parametrize("where", ["here", "another table", "no scripts", "gone"])
def test_only_a_host_who_can_be_called_is_offered(ann, bob, wait, where):
    own = find_opponent(ann, AMBUSH)
    elsewhere = between(ann, guests.new_guest("Cleo")).id
    attend("web", own.id, [ann.pk])
    if where != "here":
        attend("web", own.id)
    if where == "another table":
        attend("web", elsewhere, [ann.pk])
    wait(timedelta(minutes=6))
    if where == "no scripts":
        client_of(ann).get(own.get_absolute_url())
    assert ("open" in lists(Client(), "/lobby")) == (where != "gone")
    assert (find_opponent(bob, AMBUSH).id == own.id) == (where != "gone")


def test_a_table_over_days_stays_in_the_lobby_without_its_host(db, wait):
    slow = Party(**PUBLIC, clock=TimeControl.days(3))
    Party(**PUBLIC, clock=CLOCK)
    wait(timedelta(days=2))
    assert lists(Client(), "/lobby") == {"open": [slow.id]}


def test_whoever_comes_back_meets_the_one_who_missed_them(ann, bob, wait):
    first = find(browser := client_of(ann))
    wait(2 * PATIENCE)
    assert find_opponent(ann, AMBUSH).id == first.id
    second = find_opponent(bob, AMBUSH)
    assert second.id != first.id
    address = f"/t/{first.id}/look-again"
    assert client_of(ann).post(address).json() == {"url": first.get_absolute_url()}
    for _press in range(2):
        browser.post(address)
    assert find_table(second.id).seat_of(ann.pk)
    assert find_table(first.id).ending == Ending.CANCELLED


@pytest.mark.parametrize(
    ("clock", "seconds"), [(CLOCK, 120), (None, 900), (TimeControl.days(1), 86_400)]
)
def test_a_stranger_who_never_moves_forfeits_with_nothing_on_record(bob, wait, clock, seconds):
    party = Party(**PUBLIC, clock=clock)
    presence.show_up(seating.join(party.id, bob, ""), bob.pk)
    assert party.table.first_move_seconds == seconds
    wait(timedelta(seconds=seconds + 1))
    presence.show_up(party.table, party[1])
    timers.wake(party.id)
    assert (party.table.ending, party.table.winners) == (Ending.FORFEIT, [2])
    assert not bob.results.exists()
    assert 'formaction="/find/ambush"' in client_of(bob).get(f"/t/{party.id}").text


@pytest.mark.parametrize("is_removed", [True, False])
def test_a_table_that_a_stranger_leaves_waits_again(bob, wait, is_removed):
    party = Party(**PUBLIC, clock=CLOCK)
    seating.join(party.id, bob, "")
    seating.remove(party.id, party[1], 2) if is_removed else seating.stand_up(party.id, bob.pk)
    wait(timedelta(minutes=3))
    timers.wake(party.id)
    assert "Play the computer meanwhile" in party.client(1).get(f"/t/{party.id}").text
    assert seating.join(party.id, guests.new_guest("Cy"), "").first_move_seconds == 120


def test_friends_and_the_computer_have_no_time_for_a_first_move(db):
    assert Party(listed=True, clock=CLOCK).table.first_move_seconds is None
    party = Party(**PUBLIC, clock=CLOCK)
    seating.add_bot(party.id, party[1], 2, "easy")
    assert party.table.first_move_seconds is None


def test_the_name_typed_on_the_form_comes_along(client, db):
    assert 'form="setup" formaction="/find/ambush"' in client.get("/new/ambush").text
    table = find_table(client.post("/find/ambush", {"name": "Greta"}).url[3:])
    assert [seat.name for seat in table.seating.values()] == ["Greta"]


def test_strangers_are_offered_different_names(db, monkeypatch):
    monkeypatch.setattr(guests, "secrets", SimpleNamespace(choice=min, token_hex=token_hex))
    find(Client())
    assert len({seat.name for seat in find(Client()).seating.values()}) == 2

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

import games
from icehouse.lib.refusals import Forbidden
from icehouse.notices.messages import latest_call
from icehouse.people.guests import new_guest
from icehouse.rivals import blocks
from icehouse.rivals.finding import PATIENCE, find_opponent
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer, Status, Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import chat, offers
from tests.accounts.visits import form_on
from tests.rivals.games import between, client_of
from tests.support.tables import Party

AMBUSH = games.game("ambush")


def challenge(client, person, game="ambush", **fields):
    return client.post(f"/p/{person.public_id}/challenge?game={game}", fields)


def send_as_filled_in(client, person):
    form = client.get(f"/p/{person.public_id}/challenge").context["form"]
    fields = {field.name: field.value() for field in form if field.value()}
    fields["also"] = [each.public_id for each in form.others if each.public_id in fields["also"]]
    return find_table(challenge(client, person, form.game.key, **fields).url.rpartition("/")[2])


@pytest.mark.parametrize("clock", [None, TimeControl.fischer(90, 7), TimeControl.days(5)])
def test_a_challenge_comes_with_our_last_settings(ann, bob, clock):
    between(ann, bob, game="quicksand", clock=clock, rated=True, match_games=3).play("1:leave")
    table = send_as_filled_in(client_of(bob), ann)
    assert (table.game, table.rated, table.match_games) == ("quicksand", True, 3)
    assert (table.clock and table.clock.control) == clock
    assert [kept.person for kept in table.reserved.values()] == [ann]
    assert table.id in client_of(ann).get("/").text


def test_the_summary_follows_the_form(ann, bob):
    def summary(**fields):
        address = f"/p/{ann.public_id}/challenge"
        return client_of(bob).get(address, fields, headers={"Accept": "application/json"}).json()

    between(ann, bob, rated=True).play("1:leave")
    assert summary() == summary(match_games="x") == {"terms": []}
    terms = summary(pace="days", days=2, match_games=3, listed="on")["terms"]
    assert terms == ["2 days a move", "Match of 3 games", "In the lobby"]
    assert not ann.reservations.exists()


def test_several_can_be_challenged_to_antshouse(ann, bob):
    cleo = new_guest("Cleo")
    between(ann, bob, cleo, game="antshouse").play("2:leave 3:leave")
    table = send_as_filled_in(client_of(ann), bob)
    assert {kept.person for kept in table.reserved.values()} == {bob, cleo}
    assert table.position.seats == 3


def test_a_newcomer_can_challenge_by_a_pages_address(ann):
    assert challenge(Client(), ann, name="Newcomer").status_code == 302
    assert latest_call(ann.pk).body == "Newcomer challenges you."


def test_strangers_challenges_are_capped_and_a_friends_still_come(ann, bob):
    statuses = [challenge(Client(), ann).status_code for _ in range(blocks.MOST_FROM_STRANGERS + 1)]
    assert statuses == [302] * blocks.MOST_FROM_STRANGERS + [429]
    between(ann, bob).play("Sa1 1:leave")
    assert challenge(client_of(bob), ann).status_code == 302


def test_someone_blocked_can_neither_challenge_nor_write(ann, bob):
    party = between(ann, bob).play("1:leave")
    challenge(client_of(bob), ann)
    client_of(ann).post(f"/p/{bob.public_id}/block")
    assert not ann.reservations.exists()
    assert challenge(client_of(bob), ann).status_code == 403
    with pytest.raises(Forbidden, match="no messages"):
        chat.speak(party.id, bob, "hello")
    with pytest.raises(Forbidden, match="no challenges"):
        offers.make(party.id, bob.pk, Offer.REMATCH)
    client_of(ann).post(f"/p/{bob.public_id}/block", {"undo": ""})
    assert challenge(client_of(bob), ann).status_code == 302


def test_the_second_to_look_for_an_opponent_meets_the_first_who_is_called(ann, bob):
    first = find_opponent(ann, AMBUSH)
    assert find_opponent(ann, AMBUSH).id == first.id
    form = form_on(browser := client_of(bob), "/")
    for _press in range(2):
        assert browser.post("/find/ambush", form).url == first.get_absolute_url()
    assert latest_call(ann.pk)[1:3] == ("Bob has joined.", first.get_absolute_url())


def test_one_press_joins_nothing_unusual_unattended_or_unwanted(ann, bob, time_machine):
    public = {"present": 1, "listed": True, "open_to_anyone": True}
    gone = Party(**public)
    time_machine.move_to(gone.table.created_at + 2 * PATIENCE)
    for plan in ({"rated": True}, {"match_games": 2}, {"clock": TimeControl.days(1)}):
        Party(**public, **plan)
    find_opponent(bob, AMBUSH)
    blocks.block(bob, ann)
    assert find_opponent(ann, AMBUSH).host == ann


def test_those_who_press_together_meet(transactional_db):
    def press(person):
        try:
            find_opponent(person, AMBUSH)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(press, [new_guest(name) for name in "ABCD"]))
    assert list(Table.objects.values_list("status", flat=True)) == [Status.PLAYING] * 2

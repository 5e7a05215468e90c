"""After a game, its players go over it in one study."""

import pytest
from django.test import Client

from icehouse.people.guests import new_guest
from icehouse.rivals import blocks
from icehouse.study.models import Study
from icehouse.study.studies import moderation, services, together
from tests.clubs.test_races import race
from tests.staff.admins import signed_in, staff
from tests.support.tables import Party
from tests.support.tabs import draw

pytestmark = pytest.mark.django_db
BUTTON = "Go over it together"


def finished(**plan):
    return Party(**plan).play("Sa1 Sb2 2:leave")


def press(party, seat):
    return party.client(seat).post(f"/t/{party.id}/together")


def onward(party, seat):
    return draw(f"extras:{party.id}", party[seat] if seat else None)["onward"]


def writers(study):
    return sorted(study.editors.filter(may_write=True).values_list("person__name", flat=True))


def test_one_tap_makes_it_for_both_and_the_other_is_told():
    party = finished()
    assert [BUTTON in onward(party, seat) for seat in (1, 2, None)] == [True, True, False]
    first = press(party, 2).url
    assert "Bob is going over the game." in onward(party, 1)
    assert "is going over" not in onward(party, 2)
    assert {press(party, 1).url, press(party, 2).url} == {first}
    assert writers(Study.objects.get()) == ["Ann", "Bob"]
    assert party.client(1).get(first).context["visit"].editor


@pytest.mark.django_db(transaction=True)
def test_two_who_press_at_once_get_the_same_one():
    party, opened = finished(), []
    table = party.table
    race(
        *(
            lambda person=person: opened.append(together.open_study(table, person).id)
            for person in party.people.values()
        )
    )
    assert opened == [Study.objects.get().id] * 2


def test_it_is_for_the_players_of_a_finished_game_alone():
    party = Party().play("Sa1 Sb2")
    assert BUTTON not in onward(party, 1)
    assert press(party, 1).status_code == 409
    party.play("2:leave")
    assert signed_in(new_guest("Cy")).post(f"/t/{party.id}/together").status_code == 403
    assert Client().post(f"/t/{party.id}/together").status_code in (401, 403)
    assert not Study.objects.exists()


@pytest.mark.parametrize("plan", [{"bots": {2: "easy"}}, {"one_device": True}])
def test_one_person_alone_has_nobody_to_go_over_it_with(plan):
    party = Party(**plan).play("Sa1")
    party.client(1).post(f"/t/{party.id}", {"action": "resign"})
    assert party.table.has_ended
    assert BUTTON not in onward(party, 1)
    assert "There is nobody" in press(party, 1).text


def test_a_block_keeps_two_players_out_of_one_study():
    party = Party("antshouse", 3).play("1:Ad1 2:Ad8 3:Aa4 2:leave 3:leave")
    blocks.block(party.people[2], party.people[3])
    press(party, 1)
    assert writers(Study.objects.get()) == ["Ann", "Bob"]
    assert BUTTON not in onward(party, 3)
    assert press(party, 3).status_code == 403
    blocks.block(party.people[1], party.people[2])
    assert press(party, 2).status_code == 403
    pair = finished()
    blocks.block(pair.people[1], pair.people[2])
    assert [press(pair, seat).status_code for seat in (1, 2)] == [409, 409]


def test_a_player_with_too_many_studies_can_still_join_the_others(monkeypatch):
    party = finished()
    with monkeypatch.context() as patched:
        patched.setattr(services, "MOST_STUDIES", 0)
        assert "Delete one" in press(party, 1).text
    url = press(party, 2).url
    monkeypatch.setattr(services, "MOST_STUDIES", 0)
    assert press(party, 1).url == url


def test_one_who_left_comes_back_and_a_deleted_one_is_made_afresh():
    party = finished()
    url = press(party, 1).url
    party.client(2).post(f"{url}/manage", {"action": "leave"})
    assert press(party, 2).url == url
    assert writers(Study.objects.get()) == ["Ann", "Bob"]
    party.client(1).post(f"{url}/manage", {"action": "delete"})
    assert "is going over" not in onward(party, 2)
    assert press(party, 2).url != url


def test_a_hidden_one_is_not_replaced():
    party = finished()
    press(party, 1)
    moderation.hide(Study.objects.get().id, staff("mod"), "Rude", hidden=True)
    assert BUTTON not in onward(party, 2)
    assert "An admin has hidden this study." in press(party, 2).text
    assert Study.objects.count() == 1

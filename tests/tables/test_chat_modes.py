import re

import pytest
from django.db.models import QuerySet
from django.test import Client

from icehouse.lib.refusals import Missing
from icehouse.people.guests import new_guest
from icehouse.people.phrases import PHRASES
from icehouse.tables.models import Kind
from icehouse.tables.presenters import chat as chat_pages
from icehouse.tables.services import chat, packing
from tests.rivals.games import client_of
from tests.support.tables import Party, next_game

pytestmark = pytest.mark.django_db


def lines(page):
    return re.findall(r'class="chat__text">(.*?)</bdi>', page.text)


def heard(party, seat=None, part="", **headers):
    return lines(party.client(seat).get(f"/t/{party.id}{part}", headers=headers))


def press(client, party, action, **fields):
    headers = {"Accept": "application/json"}
    return client.post(f"/t/{party.id}", {"action": action, **fields}, headers=headers)


@pytest.fixture
def party():
    party = Party()
    for person, typed in ((party.people[1], "typed"), (new_guest("Eve"), "heckled")):
        chat.speak(party.id, person, typed)
        chat.speak(party.id, person, phrase="good-luck")
    return party


def test_no_stored_key_is_lost():
    stored = "hello good-luck nice-move good-game thanks oops one-moment play yes no must-go"
    assert {*stored.split(), "goodbye"} <= set(PHRASES)


@pytest.mark.parametrize("seat", [2, None])
@pytest.mark.parametrize(
    ("mode", "typing", "tapping"), [("on", 200, 200), ("phrases", 403, 200), ("off", 403, 403)]
)
def test_a_page_offers_just_what_the_server_takes(party, settings, seat, mode, typing, tapping):
    settings.CHAT, client = mode, party.client(seat)
    page = client.get(f"/t/{party.id}").text
    assert ('name="text"' in page, "say:hello" in page) == (typing == 200, tapping == 200)
    assert press(client, party, "chat", text="hi").status_code == typing
    assert press(client, party, "say:hello").status_code == tapping
    assert sum(entry.kind == Kind.CHAT for entry in party.log) == 4 + [typing, tapping].count(200)


def test_no_text_rides_on_a_phrase(party, settings):
    settings.CHAT, client = "phrases", party.client(2)
    for action in ("say:rude", "say:", "say", "say:7", "say:hello:rude"):
        assert press(client, party, action, text="rude").status_code in (403, 422)
    press(client, party, "say:hello", text="rude")
    assert party.log[-1].data == {"text": "", "phrase": "hello"}


def test_a_phrase_is_read_in_each_readers_language(party):
    party.play("1:leave")
    packing.pack(party.id)
    for part in ("", "/chat/999"):
        assert heard(party, None, part, accept_language="pl") == ["heckled", "Powodzenia!"]
    assert heard(party, 2, accept_language="fr")[1] == "Bonne chance\xa0!"


def test_a_double_tap_says_it_once(party, time_machine):
    client = party.client(2)
    time_machine.move_to(party.log[-1].at, tick=False)
    for phrase in ("yes", "yes", "no", "yes"):
        client.post(f"/t/{party.id}", {"action": f"say:{phrase}"})
    time_machine.shift(4)
    client.post(f"/t/{party.id}", {"action": "say:yes"})
    assert heard(party, 1)[2:] == ["Yes", "No, thanks", "Yes", "Yes"]


def test_earlier_lines_are_hidden_while_they_could_not_be_said(party, settings, monkeypatch):
    monkeypatch.setattr(chat_pages, "LINES_A_PAGE", 2)
    for _ in range(2):
        chat.speak(party.id, party.people[1], "more")
    for mode, shown in (("phrases", ["Good luck!"]), ("off", []), ("on", ["more", "more"])):
        settings.CHAT = mode
        assert heard(party, 2) == heard(party, 2, "/chat/999") == shown


def test_an_erased_line_is_gone_but_to_an_admin(party, admin_client):
    erased = party.table.log.filter(data__text="typed")
    number = erased.get().number
    QuerySet.update(erased, data={"text": ""})
    assert heard(party, 2) == heard(party, 2, "/chat/999") == ["Good luck!"]
    with pytest.raises(Missing):
        chat.report(party.id, party.people[2], number)
    for path in (f"tables/table/{party.id}", f"people/person/{party[1]}"):
        page = admin_client.get(f"/admin/{path}/change/").text
        assert (page.count("This line was erased."), "Good luck!" in page) == (1, True)
        assert f"/hide/{number}/" not in page


def test_the_host_alone_turns_the_spectators_chat_off_and_on(party, admin_client):
    host, watcher = party.client(1), client_of(new_guest("Fay"))
    for other in (party.client(2), watcher):
        assert "spectators-chat:" not in other.get(f"/t/{party.id}").text
        assert press(other, party, "spectators-chat:off").status_code == 403
    assert "spectators-chat:off" in host.get(f"/t/{party.id}").text
    for _ in range(2):
        press(host, party, "spectators-chat:off")
    assert [entry.kind for entry in party.log].count(Kind.SPECTATORS_CHAT) == 1
    assert "chat is turned off at this table" in Client().get(f"/t/{party.id}").text
    assert press(watcher, party, "say:hello").status_code == 403
    assert press(party.client(2), party, "chat", text="still").status_code == 200
    party.play("1:leave")
    assert (heard(party), heard(party, 1)) == ([], ["typed", "Good luck!", "still"])
    logged = admin_client.get(f"/admin/tables/table/{party.id}/change/").text
    assert "Turned the spectators’ chat off" in logged
    assert "heckled" in logged
    press(host, party, "spectators-chat:on")
    assert heard(party) == ["heckled", "Good luck!"]


def test_a_rematch_keeps_the_spectators_chat_off(party):
    chat.set_spectators_chat(party.id, party.people[1], False)
    party.play("1:leave")
    next_game(party)
    assert (party.table.has_ended, party.table.spectators_chat) == (False, False)

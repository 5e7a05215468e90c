import re

import pytest
from django.test import Client

from icehouse.guards import limits
from icehouse.lib.refusals import Invalid, Missing, OverLimit
from icehouse.people.guests import new_guest
from icehouse.tables.models import Kind
from icehouse.tables.presenters import chat as chat_pages
from icehouse.tables.services import chat, moderation
from icehouse.tables.visibility import Viewer, visible_log
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def heard(party, seat):
    log = visible_log(party.table, party.log, Viewer(seat))
    return [entry.data["text"] for entry in log if entry.kind == Kind.CHAT]


@pytest.fixture
def party():
    party = Party()
    chat.speak(party.id, party.people[1], "good luck")
    chat.speak(party.id, new_guest("Eve"), "b2 wins")
    return party


def test_players_hear_the_spectators_only_after_the_game(party):
    assert (heard(party, 2), heard(party, None)) == (["good luck"], ["b2 wins"])
    party.play("1:leave")
    assert (heard(party, 2), heard(party, None)) == (["good luck", "b2 wins"], ["b2 wins"])


def test_a_line_is_cleaned_and_limited_in_length(party):
    chat.speak(party.id, party.people[2], " a\x00b\n\u202ec ")
    assert heard(party, 1)[-1] == "a b c"
    for text in (" ", "x" * (limits.CHAT_LENGTH + 1)):
        with pytest.raises(Invalid):
            chat.speak(party.id, party.people[2], text)


def test_chat_is_limited_in_rate(party, rate_limits):
    for _ in range(10):
        chat.speak(party.id, party.people[2], "again")
    with pytest.raises(OverLimit):
        chat.speak(party.id, party.people[2], "again")


def test_only_a_line_that_one_can_hear_is_reported_and_only_once(party):
    players, spectators = (entry.number for entry in party.log if entry.kind == Kind.CHAT)
    with pytest.raises(Missing):
        chat.report(party.id, party.people[2], spectators)
    for _ in range(2):
        chat.report(party.id, party.people[2], players)
    assert party.table.cases.get().line == players
    assert [entry.kind for entry in party.log].count(Kind.REPORTED) == 1


def test_a_hidden_line_is_gone_from_the_table(party):
    moderation.hide_line(party.id, new_guest("Admin"), "rude", party.log[-1].number)
    assert heard(party, None) == []


def pages(client, party):
    """The lines on the table's page, and on each earlier page that it leads to."""
    address, found = [f"/t/{party.id}"], []
    while address:
        page = client.get(address[0]).text
        found.append(re.findall(r'chat__text">(.*?)<', page))
        address = re.findall(rf'href="(/t/{party.id}/chat/\d+)"', page)
    return found


def test_a_long_chat_is_shown_a_page_at_a_time_to_those_who_hear_it(party, monkeypatch):
    monkeypatch.setattr(chat_pages, "LINES_A_PAGE", 2)
    for text in "abcd":
        chat.speak(party.id, party.people[2], text)
    assert pages(party.client(1), party) == [["c", "d"], ["a", "b"], ["good luck"]]
    assert pages(Client(), party) == [["b2 wins"]]
    assert "good luck" not in Client().get(f"/t/{party.id}/chat/{10**30}").text
    moderation.hide_line(party.id, new_guest("Admin"), "Rude", party.log[-4].number)
    party.play("1:leave")
    assert pages(party.client(1), party) == [["c", "d"], ["b"], ["good luck", "b2 wins"]]

"""My games puts first what cannot wait, and says why."""

import re

import pytest

import games
from games import Position
from icehouse.people.guests import new_guest
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer
from icehouse.tables.services import chat, offers, opening, presence, seating
from tests.lobby.reading import keep_open, lists
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def game_of(person, days):
    """A game in which the person has seat 2, and the move."""
    party = Party(present=1, clock=TimeControl.days(days))
    seating.join(party.id, person, party.table.invite)
    party.people[2] = person
    return party.play("Sa1 Sb2 Sc3")


def test_games_are_in_order_of_deadline_with_their_time_and_next_follows_it():
    bob = new_guest("Bob")
    week, day, month = (game_of(bob, days) for days in (7, 1, 30))
    client = week.client(2)
    assert lists(client, "/games") == {"playing": [day.id, week.id, month.id]}
    left = re.findall(r'data-seconds="([\d.]+)"', client.get("/games").text)
    assert [round(float(seconds) / 86400) for seconds in left] == [1, 7, 30]
    assert client.get("/games/next").url == f"/t/{day.id}"
    assert client.get(f"/games/next?after={day.id}").url == f"/t/{week.id}"
    assert week.client(1).get("/games/next").url == week.client().get("/games/next").url == "/games"


def test_an_offer_and_unread_chat_show_until_the_chat_is_read():
    party = Party().play("Sa1 Sb2")
    offers.make(party.id, party[1], Offer.DRAW)
    chat.speak(party.id, party.people[1], "Well?")
    bob = party.client(2)
    page = bob.get("/games").text
    assert (">Offer<" in page, "Unread chat" in page) == (True, True)
    assert ">Offer<" not in party.client(1).get("/games").text
    shown = keep_open(bob, "/games")
    assert "Unread chat" in shown()[party.id]
    presence.opened(party.table, party[2])
    assert "Unread chat" not in shown()[party.id]


def test_a_challenge_is_listed_for_both():
    party = Party()
    plan = opening.Plan(Position.start(games.game("ambush")), challenged=[party.people[2]])
    table = opening.open_table(party.people[1], plan)
    assert lists(party.client(2), "/games") == {"challenges": [table.id], "playing": [party.id]}
    assert lists(party.client(1), "/games") == {"playing": [party.id], "open": [table.id]}
    assert party.client(2).get("/games/next").url == f"/t/{table.id}"

"""While new live games are paused, none starts by any route, and nothing else is touched."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from icehouse.clubs.services import events
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.people.guests import new_guest
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer, Status, Table
from icehouse.tables.services import endings, offers, seating
from tests.clubs.nights import Night
from tests.staff.admins import age, plain
from tests.support.tables import Party, attend, next_game
from tests.support.tabs import draw

CAUSE = "New live games are paused for maintenance. Try again in 60 minutes."
BLITZ, DAYS = TimeControl.fischer(300, 3), TimeControl.days(3)


def _ended(**plan):
    return Party(**plan).play("Sa1 Sb2 2:leave")


def _rematch_accepted(**plan):
    party = _ended(**plan)
    turn = offers.make(party.id, party[1], Offer.REMATCH).turn
    return party.client(2), f"/t/{party.id}", {"action": f"accept:rematch:{turn}"}


def _at(party, action):
    return party.client(1), f"/t/{party.id}", {"action": action}


def _again():
    party = Party(bots={2: "easy"})
    endings.resign(party.id, party[1])
    return _at(party, "again:medium")


def _challenge_accepted():
    client, bob = Client(), new_guest("Bob")
    client.force_login(bob)
    return client, f"/t/{Party(present=1, challenged=[bob]).id}", {"action": "join"}


def _someone_is_looking():
    party = Party(present=1, listed=True, open_to_anyone=True)
    attend("a server", party.id, [party[1]])
    return Client(), "/find/ambush", {}


ROUTES = {
    "a new table": lambda: (Client(), "/new/ambush", {}),
    "with a clock": lambda: (Client(), "/new/ambush", {"clock": "5+3"}),
    "the computer": lambda: (Client(), "/computer/ambush", {"bot": "easy"}),
    "one device": lambda: (Client(), "/new/ambush", {"one_device": 1}),
    "the last seat": lambda: (Client(), Party(present=1).table.invite_path, {"name": "Bob"}),
    "a bot in the last seat": lambda: _at(Party(present=1), "bot:2:easy"),
    "starting early": lambda: _at(Party("antshouse", seats=4, present=2), "start"),
    "offering a rematch": lambda: _at(_ended(), "offer:rematch"),
    "accepting one": _rematch_accepted,
    "a match's next game": lambda: _rematch_accepted(match_games=3),
    "another level": _again,
    "a challenge": lambda: (Client(), f"/p/{new_guest('Bob').public_id}/challenge", {}),
    "accepting a challenge": _challenge_accepted,
    "looking for an opponent": lambda: (Client(), "/find/ambush", {}),
    "finding one": _someone_is_looking,
}


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_says_why_changes_nothing_and_works_afterwards(announce, route):
    client, path, fields = ROUTES[route]()
    before = set(Table.objects.values_list("id", "version"))
    announce("pause")
    answer = client.post(path, fields)
    assert (answer.status_code, CAUSE in answer.text) == (409, True)
    assert set(Table.objects.values_list("id", "version")) == before
    announce("resume")
    assert client.post(path, fields).status_code == 302
    assert set(Table.objects.values_list("id", "version")) != before


def test_a_refused_form_keeps_its_name_and_its_position(announce, client):
    fields = client.get("/analysis/ambush", {"moves": "Sa1 Sb2"}).context["launch"].fields
    announce("pause")
    page = client.post("/new/ambush", fields | {"name": "Zoë"})
    assert CAUSE in page.text
    assert 'value="Zoë"' in page.text
    assert "Sb2" in page.context["form"]["opening"].value()


def test_a_program_gets_409_in_its_language(announce, client):
    table = Party(present=1).table
    announce("pause", minutes=480)
    asked = {"tables": {"game": "ambush"}, f"tables/{table.id}/seats": {"invite": table.invite}}
    for path, body in asked.items():
        answer = client.post(f"/api/v1/{path}", body, "application/json", HTTP_ACCEPT_LANGUAGE="fr")
        assert answer.status_code == 409
        assert "8 heures" in answer.json()["error"]


def test_games_in_progress_and_over_days_go_on_and_a_room_still_fills(announce):
    running, waiting = Party(clock=BLITZ), Party("antshouse", seats=3, present=1)
    announce("pause")
    assert running.play("Sa1 Sb2 2:leave").table.status == Status.OVER
    assert next_game(_ended(clock=DAYS)).table.status == Status.PLAYING
    assert seating.join(waiting.id, new_guest("Bob"), waiting.table.invite).free_seats == [3]


def test_it_ends_by_itself_with_no_worker(announce, time_machine):
    announce("pause", minutes=15)
    time_machine.move_to(timezone.now() + timedelta(minutes=14.5))
    with pytest.raises(Conflict, match="in 1 minute"):
        Party()
    time_machine.shift(31)
    assert Party().table.status == Status.PLAYING


def test_an_events_rounds_wait_say_why_and_go_on(work, announce, time_machine):
    night = Night(2, cycles=2, clock=BLITZ)
    announce("pause", minutes=15)
    events.start(night.id, night.organiser)
    time_machine.move_to(timezone.now() + timedelta(minutes=11))  # Over a first move's time.
    work(10)
    assert (night.event.round, Table.objects.count()) == (0, 0)
    assert (
        "waits for the site’s maintenance"
        in draw(f"event:{night.id},", night.people[1].pk)["state"]
    )
    assert "waits for maintenance" in draw(f"wall:{night.id}", night.organiser.pk)["status"]
    announce("resume")
    work(10)
    (table,) = night.running
    endings.resign(table.id, night.organiser.pk)
    work(2)
    assert night.event.countdown_end
    announce("pause", minutes=15)
    work(20)
    assert (night.event.round, night.event.countdown_end) == (1, None)
    time_machine.shift(15 * 60)
    work(20)
    assert (night.event.round, len(night.running), night.points) == (2, 1, {"Bob": 1, "Ann": 0})
    assert "maintenance" not in draw(f"event:{night.id},", night.people[1].pk)["state"]


def test_after_a_long_pause_an_event_waits_for_its_organiser(work, announce, time_machine):
    night = Night(2, clock=BLITZ)
    announce("pause", minutes=15)
    events.start(night.id, night.organiser)
    time_machine.move_to(timezone.now() + timedelta(minutes=10))
    announce("pause", minutes=15)
    time_machine.shift(6 * 60)
    work(10)
    with pytest.raises(Conflict, match="paused for maintenance"):
        events.pause(night.id, night.organiser, False)
    time_machine.shift(3600)
    work(10)
    assert (night.event.is_paused, Table.objects.count()) == (True, 0)
    events.pause(night.id, night.organiser, False)
    work(10)
    assert len(night.running) == 1


def test_the_home_pages_button_is_refused_without_a_form_that_nobody_filled_in(announce, client):
    announce("pause", minutes=15)
    refused = client.post("/new/ambush", {"bot": "easy"})
    assert refused.status_code == 409
    assert "paused for maintenance" in refused.text
    assert "Create invite link" not in refused.text


def test_an_event_over_days_does_not_wait(announce):
    night = Night(2, clock=DAYS)
    announce("pause")
    events.start(night.id, night.organiser)
    assert len(night.running) == 1


def test_the_admin_is_told_how_many_live_games_are_running(announce, ann):
    thinking = age(Party(clock=TimeControl.fischer(3600, 0)).play("Sa1 Sb2"), waiting_since=0.02)
    Party().play("Sa1")
    age(Party().play("Sa1 Sb2"), waiting_since=0.02)
    age(Party(clock=BLITZ), waiting_since=0.02)
    Party(clock=DAYS).play("Sa1 Sb2")
    Party(present=1)
    assert "2 live games are running" in plain(announce.client.get("/admin/announcements/").text)
    endings.resign(thinking.id, thinking[1])
    admin_id = announce.client.session["_auth_user_id"]
    assert "1 live game is running" in draw("running:", admin_id)["running"]
    with pytest.raises(Forbidden):
        draw("running:", ann.pk)

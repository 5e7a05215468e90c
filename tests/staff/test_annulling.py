"""Annulling from the admin's pages, and what an event's organiser is then asked."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from icehouse.cases.models import Case
from icehouse.notices.messages import message_about
from icehouse.notices.models import Subscription
from icehouse.notices.preferences import preferences_of
from icehouse.people.guests import new_guest
from icehouse.rivals.selectors import ratings_of
from icehouse.staff import annulling
from icehouse.tables.models import Table
from tests.cases.test_reports import close
from tests.clubs.nights import Night
from tests.rivals.games import between, client_of
from tests.staff.admins import PEOPLE, download, listed, page, plain
from tests.support.jobs import work

pytestmark = pytest.mark.django_db(transaction=True)


def link(html, part):
    return unescape(re.search(rf'href="([^"]*{part}[^"]*)"', html)[1])


def win(person, **plan):
    return between(person, new_guest("Guest"), **{"rated": True} | plan).play("Sa1 2:leave")


def test_five_guests_resign_to_one_player_and_the_owner_puts_it_right(boss, time_machine):
    ann = new_guest("Ann")
    thrown = [win(ann) for _ in range(5)]
    work(time_machine)
    gained = ratings_of(ann)["ambush"].value
    url = link(boss.get("/admin/").text, r"/admin/cases/\d")
    preview = link(boss.get(url).text, r"/admin/annul/\?")
    shown = plain(boss.get(preview).text)
    assert f"Ann Ambush {gained} → no rating" in shown
    assert ("Annul 5 games" in shown, "Ann Won 5" in shown) == (True, True)
    assert ratings_of(ann)["ambush"].value == gained
    assert boss.post(preview, {"reason": " "}).context["form"].errors
    assert boss.post(preview, {"reason": "Her own guests"}).url == url
    assert "already done" in boss.post(preview, {"reason": "Again"}, follow=True).text
    assert plain(boss.get(url).text).count("Restore 5 games") == 1
    assert plain(boss.get("/admin/acts/").text).count("Annulled the game") == 1
    assert "No cases are waiting" in close(boss, Case.objects.get()).text
    work(time_machine)
    assert (ratings_of(ann), Case.objects.waiting().count()) == ({}, 0)
    assert "annulled 5 of your games" in client_of(ann).get("/account/messages").text
    assert "boss Annulled the game Admin Reason: Her own guests" in plain(page(boss, thrown[0]))
    assert download(boss, "export_csv", thrown[0].id).rstrip().endswith(",yes")
    assert '[Annulled "true"]' in download(boss, "export_records", thrown[0].id)


def test_a_persons_rated_games_in_a_period_are_annulled_and_restored(boss, time_machine):
    ann, days, today = new_guest("Ann"), [], timezone.now()
    for day in range(3):
        time_machine.move_to(today + timedelta(days=day))
        days.append(win(ann))
        win(ann, rated=False)
    win(new_guest("Another"))
    before = ratings_of(ann)["ambush"].mu
    choose = link(boss.get(f"{PEOPLE}{ann.pk}/change/").text, "/annul/person/")
    since = (today + timedelta(days=1)).date()
    boss.post(boss.get(choose, {"act": "annul", "since": since}).url, {"reason": "Cheating"})
    assert set(listed(boss, annulled="yes")) == {days[1].id, days[2].id}
    boss.post(boss.get(choose, {"act": "restore", "until": since}).url, {"reason": "Not then"})
    assert listed(boss, annulled="yes") == [days[2].id]
    boss.post(link(page(boss, days[2]), "/restore/"), {"reason": "Nor then"})
    work(time_machine)
    assert ratings_of(ann)["ambush"].mu == before
    for query in {"act": "restore"}, {"act": "annul", "since": "soon"}:
        assert boss.get(choose, query).context["form"].errors


def test_a_game_is_left_out_of_a_preview(boss):
    ids = [win(new_guest("Ann")).id for _ in range(3)]
    url = annulling.preview_url(ids)
    assert f'name="without" value="{ids[1]}"' in boss.get(url).text
    rest = boss.post(url, {"without": ids[1], "reason": "Half typed"}).url
    assert 'value="Half typed"' in boss.get(rest).text
    boss.post(rest, {"reason": "Thrown"})
    assert set(listed(boss, annulled="yes")) == {ids[0], ids[2]}


def test_what_is_too_much_or_has_no_result_is_not_annulled(boss, monkeypatch):
    monkeypatch.setattr(annulling, "MOST_AT_ONCE", 1)
    ann = new_guest("Ann")
    ids, running = [win(ann).id, win(ann).id], between(ann, new_guest("Bob"))
    assert "shorter period" in boss.get(f"/admin/annul/person/{ann.pk}/?act=annul").text
    assert boss.post(annulling.preview_url(ids), {"reason": "All"}).status_code == 422
    for bad in running.id, "\x00", "":
        assert "Nothing would change" in boss.get("/admin/annul/", {"tables": bad}).text
    Table.objects.filter(pk=ids[0]).update(stored_position={})
    assert f"Table {ids[0]} is damaged" in boss.get(annulling.preview_url(ids[:1])).text
    assert listed(boss, annulled="yes") == []


def test_a_player_who_takes_push_gets_a_notice(boss):
    party = win(ann := new_guest("Ann"))
    Subscription.objects.create(person=ann, endpoint="http://127.0.0.1/1", keys={})
    for act, told in ("annul", "An admin annulled this"), ("restore", "An admin restored this"):
        boss.post(link(page(boss, party), rf"/{act}/\?"), {"reason": "Thrown"})
        due = ann.notices.filter(to_push=True)
        assert told in message_about(party.id, due, preferences_of(ann.pk), "push").body


def test_an_events_standings_follow_only_if_its_organiser_says_so(boss):
    night = Night(2).start()
    [table], (ann, bob) = night.running, night.people
    night.play_round()

    def turn(act):
        boss.post(f"/admin/{act}/?tables={table.id}", {"reason": "Thrown"})

    def answer(word):
        action = re.search(rf'value="(correct:[^"]*)">{word}', night.page(ann))[1]
        for _press in range(2):
            night.press(ann, action)
        assert "standings follow" not in night.page(ann)
        return night.points["Ann"]

    assert "organisers of Friday are asked" in boss.get(f"/admin/annul/?tables={table.id}").text
    turn("annul")
    assert (night.points["Ann"], "standings follow" in night.page(bob)) == (1, False)
    assert f'href="/e/{night.id}"' in client_of(ann).get("/account/messages").text
    assert answer("No") == 1
    assert night.page(bob).count("Ann kept the result") == 1
    turn("restore")
    assert "standings follow" not in night.page(ann)
    turn("annul")
    assert answer("Yes") == 0
    turn("restore")
    assert answer("Yes") == 1

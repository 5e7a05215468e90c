"""Expelling, one at a time and in bulk, and undoing it."""

import pytest
from channels.db import database_sync_to_async as db
from django.test import Client
from django.utils import timezone

from icehouse.admissions import expulsions, links, selectors
from icehouse.cases import sanctions
from icehouse.clubs.services import clubs
from icehouse.lib.refusals import Forbidden
from icehouse.notices.messages import message_about
from icehouse.notices.models import Cause, Notice, Way
from icehouse.notices.preferences import preferences_of
from icehouse.people import tokens
from icehouse.people.guests import new_guest
from icehouse.people.models import Penalty, Person
from icehouse.tables.services import moves
from tests.staff.admins import PEOPLE
from tests.support.rooms import held, sign_in
from tests.support.tabs import PATIENCE, tabs

KNOWN, EXPELLED = "/admin/admission/people/known/", "/admin/admission/people/expelled/"


def test_an_expelled_person_is_told_why_and_comes_back_to_their_game(site):
    ann, browser = site.playing.people[1], site.playing.client(1)
    site.admin.post(f"{PEOPLE}{ann.pk}/moderate/expel/", {"reason": "Rude <b>"})
    door = browser.get(f"/t/{site.playing.id}")
    assert door.status_code == 403
    assert "Reason: Rude &lt;b&gt;" in door.text
    assert browser.post(site.link.path).status_code == 403  # It was made before that.
    challenge = site.playing.client(2).post(f"{ann.get_absolute_url()}/challenge", {"name": "Bob"})
    assert challenge.status_code == 403

    site.admin.post(f"{PEOPLE}{ann.pk}/lift/{ann.sanctions.get().pk}/", {"reason": "Sorry"})
    assert "let you back into this site" in browser.get("/account/messages").text
    site.playing.play("Sf6")
    acts = site.admin.get("/admin/acts/").text
    assert "Expelled Ann" in acts
    assert "Let Ann back in" in acts


def test_the_admin_is_shown_everyone_already_known_and_expels_them_in_bulk(site):
    Client().post(site.link.path, {"name": "Invited"})
    crowd = [new_guest(f"Guest {number}").pk for number in range(250)]
    assert "253 people came without an invite" in site.admin.get("/admin/").text
    form = {"up_to": site.admin.get(KNOWN).context["up_to"], "reason": "Now private"}

    assert "Tick at least one" in site.admin.post(KNOWN, form | {"action": "expel"}).text
    unexplained = site.admin.post(KNOWN, {"action": "expel", "person": crowd[-1], "reason": " "})
    assert f'value="{crowd[-1]}" checked' in unexplained.text
    site.admin.post(KNOWN, form | {"action": "expel", "person": crowd[:2]})
    assert {each.pk for each in selectors.expelled()} == set(crowd[:2])

    late = new_guest("Late")
    for _twice in range(2):
        site.admin.post(KNOWN, form | {"action": "expel:all"})
    assert {each.name for each in selectors.admitted()} == {"Invited", "Late"}
    assert site.waiting.table.has_ended
    assert not site.playing.table.has_ended

    site.admin.post(EXPELLED, form | {"action": "let-back:all"})
    assert not Person.objects.filter(is_blocked=True).exists()
    assert list(selectors.already_known()) == [late]
    site.admin.post(KNOWN, {"action": "keep:all", "up_to": late.pk})
    assert "without an invite" not in site.admin.get("/admin/").text


def test_a_later_link_lets_someone_back_as_themselves(site, boss):
    ann, browser = site.playing.people[1], site.playing.client(1)
    expulsions.expel(boss, "Now private", [ann.pk])
    link = links.make(boss, 1, 1)
    assert "back in as Ann" in browser.get(link.path).text
    assert browser.post(link.path).url == "/"
    assert browser.get("/account").context["user"] == link.admissions.get().person == ann
    assert f"The link {link} let Ann back in" in site.admin.get("/admin/acts/").text


def test_a_club_does_not_stay_in_the_hands_of_the_expelled(site, boss):
    club, (ann, bob) = site.event.club, site.playing.people.values()
    cat = new_guest("Cat")
    for person in bob, cat:
        clubs.join(club.id, person, club.invite)
    expulsions.expel(boss, "Rude", [ann.pk, bob.pk])
    assert {each.person for each in club.members.filter(is_organiser=True)} == {ann, cat}


def test_a_block_and_an_expulsion_are_lifted_apart(site, boss):
    ann = site.playing.people[1]
    sanctions.impose(boss, "Rude", ann, Penalty.BLOCK)
    expulsions.expel(boss, "Ruder", [ann.pk])
    sanctions.lift(boss, "Time", ann, ann.sanctions.get(penalty=Penalty.BLOCK).pk)
    assert site.playing.client(1).get("/").status_code == 403
    sanctions.impose(boss, "Rude", ann, Penalty.BLOCK)
    expulsions.let_back(boss, "Time", [ann.pk])
    assert site.playing.client(1).get("/").status_code == 200
    assert Person.objects.get(pk=ann.pk).is_blocked


def test_no_admin_is_expelled(site, boss):
    refused = site.admin.post(f"{PEOPLE}{boss.pk}/moderate/expel/", {"reason": "Oops"})
    assert "An admin cannot be expelled" in refused.text
    assert expulsions.expel(boss, "Oops", [boss.pk]) == 0


def test_on_a_site_that_is_open_again_it_is_a_block(site, boss, settings):
    ann = site.playing.people[1]
    expulsions.expel(boss, "Rude", [ann.pk])
    settings.IS_INVITED = False
    assert "has blocked you" in site.playing.client(1).get("/games").text
    me = Client().get("/api/v1/me", headers={"Authorization": f"Bearer {tokens.issue(ann)}"})
    assert [each["kind"] for each in me.json()["sanctions"]] == ["block"]


def test_no_push_or_mail_reaches_them(site, boss):
    ann, table = site.playing[1], site.playing.table
    notice = Notice(person_id=ann, cause=Cause.MOVE, turn=table.turn, at=timezone.now())
    assert message_about(table.id, [notice], preferences_of(ann), Way.PUSH)
    expulsions.expel(boss, "Rude", [ann])
    assert message_about(table.id, [notice], preferences_of(ann), Way.PUSH) is None


def test_a_socket_that_is_still_open_plays_no_move(site, boss):
    party = site.playing
    known, table = sign_in(party.client(1)), party.table
    expulsions.expel(boss, "Rude", [party[1]])
    with pytest.raises(Forbidden, match="expelled"):
        moves.play(party.id, party[1], table.turn, "Sf6", sign_in=known, held=held(table))


@pytest.mark.django_db(transaction=True)
async def test_their_open_pages_are_closed_even_those_that_show_only_what_is_public(site, boss):
    async with tabs() as open_tab:
        tab = await open_tab(await db(site.playing.client)(2))
        await tab.follow(f"tile:{site.playing.id}")
        await tab.next_with("panels")
        await db(expulsions.expel)(boss, "Rude", [site.playing[2]])
        assert await tab.receive_output(PATIENCE) == {"type": "websocket.close", "code": 4401}

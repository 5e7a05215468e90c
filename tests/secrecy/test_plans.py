"""Twin slow games, which differ only in what seat 2 has planned, look the same by every route.

A story is told twice: once with the secret and its edits, and once without.
"""

import re

import pytest
from channels.db import database_sync_to_async as in_database
from django.apps import apps
from django.contrib import admin
from django.core import serializers

from icehouse.lib.topics import topics_changed
from icehouse.people.guests import new_guest
from icehouse.plans.models import MovePlan
from icehouse.plans.selectors import plans_topic
from icehouse.tables.signals import table_changed
from tests.api.remote import Remote, hear
from tests.belongings.furnishing import hand_over
from tests.plans.slow import Slow
from tests.secrecy.test_fixed_admin import everything_seen
from tests.secrecy.test_fixed_api import api_of
from tests.secrecy.test_fixed_pages import pages
from tests.secrecy.twins import OWNER, anonymous, differences
from tests.staff.admins import PEOPLE, promote
from tests.support.downloads import admins_copy, own_copy
from tests.support.rooms import Room
from tests.support.sweeps import sampled
from tests.support.tabs import draw, panels_of, tabs

SECRET = ["Sa2 Se6 Sa3 Sd6", "* Sc6"]
OTHERS = (1, None)


def lay():
    return Slow(listed=True).play("Sa1 Sf6")


def edit(party, *lines):
    """With a false start and a refusal."""
    for sent in (["Sb1 Sb6"], ["Sb1 Sb1"], [], lines):
        party.put([line.split() for line in sent], OWNER)
    assert party.plans(OWNER) == [*lines]


def standing(party, has_secret):
    if has_secret:
        edit(party, *SECRET)
    return OTHERS


def partly_played(party, has_secret):
    party.plan(*(SECRET if has_secret else ["Sa2 Se6"]), seat=OWNER).play("Sa2")
    return OTHERS


def missed(party, has_secret):
    standing(party, has_secret)
    party.play("Sc6")
    return OTHERS


def handed_over(party, has_secret):
    standing(party, has_secret)
    hand_over(party, OWNER, phone := new_guest("Phone"), party.people[1])
    party.people[OWNER] = phone
    return (OWNER, *OTHERS)


stories = pytest.mark.parametrize(
    "story", [standing, partly_played, missed, handed_over], ids=lambda story: story.__name__
)


def assert_alike(story, look):
    seen = []
    for has_secret in (True, False):
        party = lay()
        seen.append([anonymous(party, text) for text in look(party, story(party, has_secret))])
    assert differences(*seen) == []


@pytest.mark.usefixtures("db", "one_instant")
@stories
@sampled("standing")
def test_pages_records_and_pictures(story):
    assert_alike(story, lambda party, seats: pages(party, seats).values())


@pytest.mark.usefixtures("db", "one_instant")
@stories
def test_the_api_and_the_feeds_and_panels_of_a_pages_socket(story):
    def look(party, seats):
        room = Room(party)
        for seat in seats:
            for route in (f"tables/{party.id}?legal=1", f"tables/{party.id}/record", "me"):
                answer = party.api(seat).get(f"/api/v1/{route}")
                yield f"{answer.status_code} {answer.get('ETag')} {answer.text}"
            yield str(room.fresh(seat).shown())
            for name in panels_of(party.client(seat).get(f"/t/{party.id}").text):
                yield str(draw(name, seat and party[seat]))

    assert_alike(story, look)


@pytest.mark.usefixtures("transactional_db", "one_instant")
@stories
@sampled("standing")
def test_the_admin_and_downloads(story):
    def look(party, _seats):
        seen = [own_copy(party.client(1)).text, *everything_seen(party)]
        client, owner = promote(party, 1), party.people[OWNER]
        seen += [admins_copy(client, owner).text]
        seen += [client.get(f"{PEOPLE}{owner.pk}/change/").text]
        return [re.sub(r"guest-\w+|(person|subject)[/=]\d+", "", text) for text in seen]

    assert_alike(story, look)
    assert not admin.site.is_registered(MovePlan)


def test_their_owner_downloads_them(transactional_db):
    edit(party := lay(), *SECRET)
    lines = [line.split() for line in SECRET]
    assert own_copy(party.client(OWNER)).column("plans", "lines") == [lines]


def test_an_edit_writes_no_other_row_and_is_announced_only_to_its_owner(transactional_db):
    def stored():
        others = (model for model in apps.get_models() if model is not MovePlan)
        return [serializers.serialize("json", model._base_manager.all()) for model in others]

    def note(**signal):
        heard.update(signal.get("topics", ["the table"]))

    party, heard = lay(), set()
    client, before = party.api(OWNER), stored()
    for signal in (topics_changed, table_changed):
        signal.connect(note)
    for lines, status in ([["*", "Sc6"]], 200), ([["Sb1", "Sb1"]], 422), ([], 200):
        body = {"turn": 2, "lines": lines}
        answer = client.put(f"/api/v1/tables/{party.id}/plans", body, "application/json")
        assert (answer.status_code, stored()) == (status, before)
    assert heard == {plans_topic(party.id, OWNER)}


@pytest.mark.django_db(transaction=True)
async def test_an_open_page_hears_of_an_edit_only_if_it_is_its_owners():
    party = await in_database(lay)()
    async with tabs() as open_tab:
        sockets = {}
        for seat in (*OTHERS, OWNER):
            sockets[seat] = await open_tab(await in_database(party.client)(seat))
            await sockets[seat].follow(f"extras:{party.id}")
            await sockets[seat].next_with("panels")
        await in_database(party.plan)(*SECRET, seat=OWNER)
        assert "2 lines planned" in await sockets[OWNER].receive_from(20)
        assert [await sockets[seat].receive_nothing() for seat in OTHERS] == [True, True]


def test_streams(server):
    def heard(http, lines):
        remote = Remote(http, clock={"days": 3}).play("1:Sa1")
        with remote.stream(2) as rival, remote.stream() as spectator:
            seen = [hear(rival), hear(spectator)]
            for each in lines:
                remote.ask("PUT", "/plans", 1, turn=1, lines=each).raise_for_status()
            remote.play("2:Sf6")
            seen += [hear(rival), hear(spectator)]
        return [table | {"id": "", "players": [], "clock": None} for table in seen]

    with api_of(server) as http:
        assert heard(http, [[["*", "Sa2"]], [["Se6", "Sa3"]]]) == heard(http, [])

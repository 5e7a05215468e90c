import re

import pytest
from django.test import Client

from icehouse.people.models import Person
from tests.accounts.visits import form_on
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def test_a_chat_app_gets_a_preview_and_takes_no_seat(client):
    party = Party(present=1)
    page = client.get(party.table.invite_path).text
    assert '<meta property="og:title" content="Ann invites you to play Ambush">' in page
    picture = re.search(r'og:image" content="http://testserver(.+?)"', page)[1]
    assert client.get(picture)["Content-Type"] == "image/png"
    assert (len(party.table.seating), Person.objects.count()) == (1, 1)


def test_the_host_opening_their_own_invite_keeps_one_seat():
    party = Party(present=1)
    assert party.client(1).post(party.table.invite_path).url == party.table.get_absolute_url()
    assert len(party.table.seating) == 1


def test_a_double_press_before_any_session_takes_one_seat():
    party = Party("antshouse", 4, present=1)
    first, second = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form = form_on(first, party.table.invite_path) | {"name": "Bob"}
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value
    for press in (first, second, first):
        assert press.post(party.table.invite_path, form, follow=True).context["viewer"].seat == 2
    assert len(party.table.seating) == 2


def test_a_latecomer_is_offered_watching(client):
    page = client.get(Party().table.invite_path).text
    assert ">Watch</a>" in page
    assert ">Join</button>" not in page


def test_someone_sent_the_wrong_link_is_told_how_to_get_a_seat():
    party = Party(present=1)
    pages = [party.client(seat).get(f"/t/{party.id}").text for seat in (None, 1)]
    assert ["ask the host for the invite link" in page for page in pages] == [True, False]

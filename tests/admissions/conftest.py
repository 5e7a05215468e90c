from types import SimpleNamespace

import pytest
from django.test import Client

from icehouse.admissions import links
from tests.staff.admins import staff
from tests.support.tables import Party


@pytest.fixture
def boss(db):
    return staff("boss", is_superuser=True)


@pytest.fixture
def site(settings, boss):
    """A site that had a game, an invite and an event while it was open, and is now invited."""
    playing, waiting = Party(listed=True).play("Sb3 Sc3"), Party(present=1)
    event = playing.client(1).post("/events/new", {"name": "Ann", "title": "Cup"}).url
    settings.IS_INVITED = True
    admin = Client()
    admin.force_login(boss)
    return SimpleNamespace(
        playing=playing,
        waiting=waiting,
        event=playing.people[1].memberships.get().club.events.get(pk=event.rpartition("/")[2]),
        admin=admin,
        link=links.make(boss, 2, 7, "Class 5"),
    )

import pytest

from icehouse.clubs.models import ClubGame
from icehouse.clubs.panels import ClubPanel
from icehouse.lib.topics import seats_topic
from icehouse.live.panels import Reader
from tests.clubs.nights import Night
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def test_a_club_follows_who_sits_at_its_games():
    night, party = Night(2), Party()
    ClubGame.objects.create(table_id=party.id, club=night.club)
    drawing = ClubPanel.find(night.club.id, Reader(night.organiser.pk)).draw()
    assert "Ann – Bob" in drawing.content["games"]
    assert seats_topic(party.id) in drawing.topics

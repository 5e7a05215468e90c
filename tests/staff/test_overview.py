from datetime import timedelta

import pytest
from django.utils import timezone

from icehouse.tables.models import Offer, Table
from icehouse.tables.services import endings
from tests.staff.admins import LIST, agree
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def overview(client, **query):
    return {game.key: game for game in client.get(f"{LIST}overview/", query).context["games"]}


def figures(bars):
    return [(bar.label, bar.figure) for bar in bars]


def test_an_empty_site_has_an_overview(reviewer):
    assert "No games to count" in reviewer.get(f"{LIST}overview/", {"days": "nonsense"}).text


def test_each_game_has_its_own_figures(reviewer):
    old = Party().play("1:leave")
    Table.objects.filter(pk=old.id).update(created_at=timezone.now() - timedelta(days=40))
    for played in "Sa1 2:leave", "Sa1 Sb2 2:leave", "Sa1 Sb2 1:leave", "Sa1":
        Party().play(played)
    agree(Party(), Offer.DRAW)
    endings.abort((aborted := Party()).id, aborted[1])
    Party(present=1)
    Party("antshouse", seats=3).play("1:leave 2:leave")

    games = overview(reviewer)
    ambush = games["ambush"]
    assert (ambush.playing, ambush.waiting) == (1, 1)
    assert [column.amount for column in ambush.days.columns] == [0] * 29 + [7]
    assert dict(figures(ambush.endings)) == {
        "Resignation": "3",
        "Draw by agreement": "1",
        "Aborted by a player": "1",
    }
    assert [column.amount for column in ambush.lengths.columns] == [0, 1, 1, 2]
    assert ambush.lengths.summary == "Median: 2 turns"
    assert figures(ambush.first_seat) == [("With 2 players", "67% of 3")]
    assert figures(games["antshouse"].first_seat) == [("With 3 players", "0% of 1")]
    assert games["quicksand"].endings == []
    ever = overview(reviewer, days="all")["ambush"]
    assert figures(ever.first_seat) == [("With 2 players", "50% of 4")]
    assert ever.days.columns[-41].amount == 1


def test_a_shared_win_is_split(reviewer):
    party = Party("antshouse").play("2:leave")
    Table.objects.filter(pk=party.id).update(winners=[1, 2])
    assert figures(overview(reviewer)["antshouse"].first_seat) == [("With 2 players", "50% of 1")]

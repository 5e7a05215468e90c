import pytest

import games
from games import Position
from icehouse.people.guests import new_guest
from icehouse.staff.verification import verify
from icehouse.tables.models import Offer, Seat, Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import endings, moves
from icehouse.tables.services.opening import Plan, open_table
from tests.staff.admins import LIST, age, agree
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def overview(client, **query):
    return {game.key: game for game in client.get(f"{LIST}overview/", query).context["games"]}


def figures(bars):
    return [(bar.label, bar.figure) for bar in bars]


def balance(game):
    return {(who, bar.label): bar.figure for who, bars in game.first_seat.items() for bar in bars}


def test_an_empty_site_has_an_overview(reviewer):
    assert "No games to count" in reviewer.get(f"{LIST}overview/", {"days": "nonsense"}).text


def test_each_game_has_its_own_figures(reviewer):
    age(Party().play("Sa1 1:leave"), created_at=40)
    for played in "Sa1 2:leave", "Sa1 Sb2 2:leave", "Sa1 Sb2 1:leave", "Sa1":
        Party().play(played)
    agree(Party().play("Sa1"), Offer.DRAW)
    endings.abort((aborted := Party()).id, aborted[1])
    Party(present=1)
    Party("antshouse", seats=3).play("1:Ad1 1:leave 2:leave")

    shown = overview(reviewer)
    ambush = shown["ambush"]
    assert (ambush.playing, ambush.waiting) == (1, 1)
    assert [column.amount for column in ambush.days.columns] == [0] * 29 + [7]
    assert dict(figures(ambush.endings)) == {
        "Resignation": "3",
        "Draw by agreement": "1",
        "Aborted by a player": "1",
    }
    assert [column.amount for column in ambush.lengths.columns] == [0, 2, 2]
    assert ambush.lengths.summary == "Median: 1.5 turns"
    assert balance(ambush) == {("Between people", "With 2 players"): "67% of 3"}
    assert balance(shown["antshouse"]) == {("Between people", "With 3 players"): "0% of 1"}
    assert shown["quicksand"].endings == []
    ever = overview(reviewer, days="all")["ambush"]
    assert balance(ever) == {("Between people", "With 2 players"): "50% of 4"}
    assert ever.days.columns[-41].amount == 1


@pytest.mark.parametrize(
    ("lengths", "median"), [([0, 67], "33.5 turns"), ([0, 2], "1 turn"), ([0, 0, 67], "0 turns")]
)
def test_the_median_is_the_middle(reviewer, lengths, median):
    for turns in lengths:
        Table.objects.filter(pk=Party().play("Sa1 1:leave").id).update(turns=turns)
    assert overview(reviewer)["ambush"].lengths.summary == f"Median: {median}"


def test_all_time_reaches_back_to_the_first_table(reviewer):
    for days in 0, 8, 366, 1000:
        age(Party(), created_at=days)
    for period, count in ("7", "1 table"), ("365", "2 tables"), ("all", "4 tables"):
        game = overview(reviewer, days=period)["ambush"]
        assert game.days.summary == f"{count} created"
        assert game.is_by_month == (period == "all")
    assert len(game.days.columns) in (33, 34)


def test_people_who_played_are_counted_once_each(reviewer):
    twice = Party().play("Sa1 Sb2 1:leave")
    agree(twice, Offer.REMATCH)
    rematch = find_table(twice.table.rematch_id)
    moves.play(rematch.id, rematch.seating[1].person_id, rematch.turn, "Sa1")
    age(Party(bots={2: "easy"}).play("Sa1"), created_at=20)
    age(Party().play("Sa1"), created_at=20, moved_at=10)
    Party()
    for url, created_played_people in [
        ("/admin/", (3, 3, 3)),
        (f"{LIST}overview/?days=7", (3, 3, 3)),
        (f"{LIST}overview/?days=all", (5, 4, 5)),
    ]:
        assert reviewer.get(url).context["traffic"] == created_played_people
    for _ in range(5):  # People are counted another way once most tables lie outside the period.
        Party(present=1)
    assert reviewer.get(f"{LIST}overview/?days=all").context["traffic"] == (10, 4, 5)


def test_a_shared_win_is_split(reviewer):
    party = Party("antshouse").play("1:Ad1 2:leave")
    Table.objects.filter(pk=party.id).update(winners=[1, 2])
    assert [*balance(overview(reviewer)["antshouse"]).values()] == ["50% of 1"]


def test_balance_is_split_by_who_played(reviewer):
    Party().play("Sa1 2:leave")
    Party(bots={2: "easy"}).play("Sa1 1:leave")
    against_program = Party()
    Seat.objects.filter(table=against_program.id, number=2).update(is_program=True)
    against_program.play("Sa1 1:leave")
    start = Position.start(games.game("ambush"))
    bots = open_table(new_guest("Eve"), Plan(start, "none", bots={1: "easy", 2: "easy"}))
    Table.objects.filter(pk=bots.id).update(winners=[1, 2], moved_at=bots.created_at)
    Party(opening=[start.play({1: "Sa1"})]).play("Sb2 1:leave")
    assert balance(overview(reviewer)["ambush"]) == {
        ("Between people", "With 2 players"): "100% of 1",
        ("People against bots", "With 2 players"): "0% of 2",
        ("Between bots", "With 2 players"): "50% of 1",
    }


def test_a_table_on_one_device_is_marked_and_counts_one_person_and_no_win(boss):
    party = Party(one_device=True)
    for move in "Sa1", "Sb2":
        moves.play(party.id, party[1], party.table.turn, move)
    party.play("1:leave")
    assert party.table.winners == [2]
    assert overview(boss)["ambush"].first_seat == {}
    assert boss.get("/admin/").context["traffic"].people == 1
    assert "On one device" in boss.get(LIST).text
    shown = boss.get(f"{LIST}{party.id}/change/")
    assert "On one device" in shown.text
    assert [name for _person, name in shown.context["people"]] == ["Ann"]
    assert verify(party.id) == []


def test_balance_is_split_by_variant_and_an_option_not_stored_has_its_default(reviewer):
    Party("antshouse").play("1:Ad1 2:leave")
    Party("antshouse", options={"start": "corners"}).play("1:b2 2:g7 1:leave")
    older = Party("antshouse").play("1:Ad1 1:leave").table
    Table.objects.filter(pk=older.id).update(
        stored_position=older.stored_position | {"options": {}}
    )
    corners, sides = overview(reviewer)["antshouse"].first_seat["Between people"]
    assert (corners.aside, corners.figure) == ("Start in a corner", "0% of 1")
    assert (sides.aside, sides.figure) == ("", "50% of 2")

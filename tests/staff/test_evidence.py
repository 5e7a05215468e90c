"""What a table's page and a person's show of how games were played."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from icehouse.people import tokens
from icehouse.people.guests import new_guest
from icehouse.study.models import Review
from tests.clubs.nights import Night
from tests.rivals.games import between
from tests.staff.admins import LIST, PEOPLE, listed, page, plain, promote
from tests.support.jobs import work
from tests.support.showcase import BLUNDER
from tests.support.tables import Party, next_game

pytestmark = pytest.mark.django_db(transaction=True)


def evidence(client, party):
    return client.get(f"{LIST}{party.id}/change/").context["evidence"]


def test_each_move_has_its_time_and_its_way_and_leaving_has_its_wait(boss, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    party = Party()
    headers = {"Authorization": f"Bearer {tokens.issue(party.people[1])}"}
    api, url = f"/api/v1/tables/{party.id}/moves", f"/t/{party.id}"
    for seconds, send in (
        (8, lambda: party.client(1).post(url, {"turn": 0, "move": "Sa1"})),
        (0, lambda: party.client(2).post(url, {"turn": 1, "move": "Sf6", "premove": "true"})),
        (
            4,
            lambda: Client().post(
                api, {"turn": 2, "move": "Sa3"}, "application/json", headers=headers
            ),
        ),
        (16, lambda: party.play("2:leave")),
    ):
        time_machine.shift(timedelta(seconds=seconds))
        send()
    found = evidence(boss, party)
    assert [
        (move.seat, move.seconds, move.via or move.leaving) for move in found.moves.values()
    ] == [
        (1, 8, "From a page"),
        (2, 0, "Premove"),
        (1, 4, "By the API"),
        (2, 16, "Resignation"),
    ]
    heights = [[bar.height for bar in player.bars] for player in found.players]
    assert heights == [["50.00%", "25.00%"], ["3.00%", "100.00%"]]
    assert "Played Sa3 in 4 s · By the API" in plain(page(boss, party))


def test_whoever_resigns_on_the_others_time_kept_nobody_waiting(boss, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    party = Party().play("Sa1")
    time_machine.shift(timedelta(seconds=90))
    *_moves, leaving = evidence(boss, party.play("1:leave")).moves.values()
    assert (leaving.seat, leaving.seconds, leaving.leaving) == (1, 0, "Resignation")


def test_verdicts_come_unasked_once_the_game_is_over_and_add_up_to_accuracy(boss, time_machine):
    *moves, leaving = BLUNDER.split()
    party = Party(rated=True).play(" ".join(moves))
    bobs_page = f"{PEOPLE}{party[2]}/change/"
    boss.get(bobs_page)
    assert "once the game is over" in page(boss, party)
    assert not Review.objects.exists()
    party.play(leaving)
    assert "1 game is being reviewed" in boss.get(bobs_page).text
    assert f'data-panel="review:{party.id}"' in page(boss, party)
    work(time_machine)
    shown = plain(page(boss, party))
    assert re.search(r"Played Sa6 in [^·]+ · From a page Cost about \d points?: better was", shown)
    accuracy = re.search(r"Bob Rating 1500 → 1389 \(-111\) (Accuracy \d+% \([01] of 2\))", shown)[1]
    own = plain(boss.get(bobs_page).text)
    assert f"Rated 1500 → 1389 (-111) · {accuracy}" in own
    assert "Ambush 1389 Provisional Ann Won 0, drawn 0, lost 1 Met on their first day" in own


def test_a_persons_graph_has_a_bar_for_each_game_of_some_length(boss, time_machine):
    ann, bob = new_guest("Ann"), new_guest("Bob")
    whole = [between(ann, bob).play_out(seed).id for seed in range(2)]
    between(ann, bob).play("Sa1 2:leave")
    boss.get(address := f"{PEOPLE}{ann.pk}/change/")
    work(time_machine)
    bars = boss.get(address).context["accuracies"]
    assert [bar["game"].row.id for bar in bars] == whole
    assert [bar["height"] for bar in bars] == [f"{bar['game'].accuracy.percent}%" for bar in bars]


def test_an_admin_gets_no_evidence_of_their_running_game_nor_verdicts_on_its_copy(
    boss, time_machine
):
    own, copy = Party(rated=True).play("Sb3 Sc3 Sf6"), Party().play(BLUNDER)
    playing = promote(own, 2)
    page(boss, copy)
    work(time_machine)
    assert (evidence(playing, own).moves, len(evidence(boss, own).moves)) == ({}, 3)
    assert ["better was" in page(each, copy) for each in (playing, boss)] == [False, True]
    own.play("2:leave")
    assert "better was" in page(playing, copy)


def test_a_sealed_move_is_in_no_figure_until_it_is_shown(boss):
    party = Party("antshouse").play("1:Ad1 2:Ad8 1:d2")
    assert len(evidence(boss, party).moves) == 2
    assert len(evidence(boss, party.play("2:d7")).moves) == 4


def test_a_table_names_its_event_or_its_match(boss):
    [table] = Night(2).start().running
    assert "Pyramids The event Friday, round 1" in plain(page(boss, table))
    second = next_game(Party(match_games=3).play("Sa1 2:leave"))
    assert "Game 2 of 3 · Bob 0, Ann 1" in plain(page(boss, second))


def test_the_filters_of_kinds(boss):
    ann = new_guest("Ann")
    annulled = between(ann, new_guest("Bob")).play("2:leave")
    boss.post(f"/admin/annul/?tables={annulled.id}", {"reason": "Thrown"})
    kinds = {
        "rated": Party(rated=True).id,
        "event": Night(2).start().running[0].id,
        "computer": Party(bots={2: "easy"}).id,
        "annulled": annulled.id,
    }
    for kind, table_id in kinds.items():
        assert listed(boss, **{kind: "yes"}) == [table_id]
        assert set(listed(boss, **{kind: "no"})) == {*kinds.values()} - {table_id}

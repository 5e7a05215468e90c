import asyncio

import pytest
import time_machine
from asgiref.sync import async_to_sync
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.bots import Verdict
from icehouse.study import reviewer, reviews
from icehouse.study.models import Judgement
from icehouse.study.sources import find_source
from icehouse.tables.services import moves
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


def resigned(text, game="ambush"):
    party = Party(game).play(text)
    moves.play(party.id, party[1], party.table.turn, "leave")
    return party


def under_review(text):
    party = resigned(text)
    reviews.request_review(find_source(party.id))
    return party


def test_a_review_finds_the_capture_that_was_missed(client, real_bot_pool):
    party = resigned("Sb2/NW90 Lc3/NW90 Sf6/SE90", "quicksand")
    url = f"/review/{party.id}"
    assertContains(client.get(url), "Start the review")
    assertContains(client.post(url, follow=True), "0 of 3")

    async_to_sync(reviewer.judge_queue)(())

    page = client.get(url)
    assertContains(page, "Played: Sf6/SE90")
    assertContains(page, "Better: b2-d4/")
    assert client.get(page.context["mistakes"][-1]["analysis_url"]).context["line"].at == 2
    assertNotContains(page, "<progress")


def test_asking_again_redoes_nothing(client):
    party = under_review("Sb3 Sc3")
    reviews.settle(reviews.claim(), None)
    client.post(f"/review/{party.id}")
    assert reviews.progress(party.id) == (1, 2)


def test_a_move_goes_to_one_worker_and_to_another_if_that_one_dies():
    under_review("Sb3 Sc3")
    assert [reviews.claim().ply, reviews.claim().ply, reviews.claim()] == [1, 2, None]
    with time_machine.travel(timezone.now() + reviews.LEASE):
        assert reviews.claim().ply == 1


def test_only_the_costliest_moves_are_shown_in_the_order_of_play():
    party = under_review("Sa1 Sa6 Sb1 Sb6 Sc1 Sc6 Sd1 Sd6")
    for loss in (1, 0.2, 6, 2, 0, 3, 5, 4):
        reviews.settle(reviews.claim(), Verdict("Sf3", loss))
    assert [found.ply for found in reviews.mistakes(party.id)] == [3, 4, 6, 7, 8]


def test_a_move_that_cannot_be_judged_does_not_hold_up_the_review(caplog):
    party = under_review("Sb3")
    Judgement.objects.update(stored_position={})
    async_to_sync(reviewer.judge_queue)(())
    assert reviews.progress(party.id) == (1, 1)
    assert "cannot be judged" in caplog.text


def test_a_review_waits_for_the_bots(monkeypatch):
    under_review("Sb3")
    bots, seen = {"thinking"}, []

    async def think(question, seconds):
        seen.append(set(bots))

    async def work():
        asyncio.get_running_loop().call_later(0.3, bots.clear)
        await reviewer.judge_queue(bots)

    monkeypatch.setattr(reviewer.bot_pool, "think", think)
    async_to_sync(work)()
    assert seen == [set()]


def test_what_cannot_be_reviewed_says_why(client):
    reasons = {
        Party().play("Sb3").id: "only once it is over",
        resigned("1:Ad1 2:Ad8", "antshouse").id: "Antshouse has no reviews",
    }
    for table_id, reason in reasons.items():
        assertContains(client.post(f"/review/{table_id}"), reason, status_code=409)
    assert not Judgement.objects.exists()

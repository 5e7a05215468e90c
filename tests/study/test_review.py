from itertools import islice

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

import games
from games import Position, records
from icehouse.jobs import queue
from icehouse.jobs.kinds import registered
from icehouse.jobs.models import Job
from icehouse.people.guests import new_guest
from icehouse.study import judging, reviewer, reviews
from icehouse.study.judging import Judgement
from icehouse.study.models import Review, SavedGame
from icehouse.study.sources import find_source
from icehouse.tables.models import Offer
from icehouse.tables.services import moves, offers
from tests.study.boards import Reader, rows
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)

#: Red's last move overlooks a capture.
OVERSIGHT = "Sb2/NW90 Lc3/NW90 Sf6/SE90"
RECORD = '[Game "ambush"] Sb3 Sc3'


def resigned(text, game="ambush", **plan):
    party = Party(game, **plan).play(text)
    moves.play(party.id, party[1], party.table.turn, "leave")
    return party


def under_review(text):
    party = resigned(text)
    reviewer.request_review(find_source(party.id))
    return party


def run(job):
    async_to_sync(registered[job.kind].run)(**job.arguments)


def work(jobs=None):
    """Do what a worker would, until it has done so many jobs or none is left."""
    for (job,) in islice(iter(lambda: queue.lease({"review": 1}), []), jobs):
        run(job)
        queue.finish(job)


def imported(client, record):
    return client.post("/import", {"record": record}).url.split("/")[2]


@pytest.fixture
def thoughts(monkeypatch):
    """In place of the bots' processes, which find every move the best. Lists what was asked."""
    asked = []

    async def think(question, seconds, in_spare_time):
        ply, position, move = question.args
        asked.append(move)
        assert in_spare_time
        return Judgement(ply, position.awaited[0], 0, (move,), 0)

    monkeypatch.setattr(reviewer.bot_pool, "think", think)
    return asked


@pytest.fixture
def engine(monkeypatch):
    """The real engine, here and by a few nodes alone, so that its verdicts repeat."""

    async def think(question, seconds, in_spare_time):
        return question(lambda: False)

    monkeypatch.setattr(judging, "NODES_A_MOVE", 15_000)
    monkeypatch.setattr(reviewer.bot_pool, "think", think)


def test_a_review_finds_the_capture_that_was_missed(client, engine):
    party = resigned(OVERSIGHT, "quicksand")
    url = f"/review/{party.id}"
    assertContains(client.get(url), "Review the game")
    assertContains(client.post(url, follow=True), "0 of 3")

    work()

    page = client.get(url)
    mistake = page.context["sides"][0].mistakes[-1]
    board = Reader(f"/replay/{party.id}/{mistake.ply}")
    assert (mistake.cost in rows(board.page)[2], "b2-d4" in board.page.text) == (True, False)
    assert board.use("reveal").played.startswith("1:Sb2/NW90 2:Lc3/NW90 1:b2-d4/")
    assert board.page.context["steps"]["last"] > 3
    heights = {mark.ply: float(mark.y[:-1]) for mark in page.context["leads"].marks}
    turned = party.client(2).get(url).context["leads"].marks
    assert {mark.ply: round(100 - float(mark.y[:-1]), 1) for mark in turned} == heights
    assert heights[2] < min(50, heights[3]), "Blue's blunder put Red ahead, until Red missed it"
    assertNotContains(page, "<progress")


def test_trying_again_takes_any_equally_good_move_and_refutes_a_poor_one(client, engine):
    party = resigned(OVERSIGHT, "quicksand")
    before = find_source(party.id).record.turns[1].position
    best = judging.judge(3, before, "Sf6/SE90", lambda: False).best
    stored = Judgement(3, 1, 29, ("Sa6/SE90",))
    Review.objects.create(table_id=party.id, total=3, done=3, judgements=[stored])
    url = f"/review/{party.id}/3"
    assert "Sa6" not in Reader(url).listed
    assert Reader(url).use("reveal").played.endswith("1:Sa6/SE90")

    for move, solved, turns, feedback in (
        ("sa6/se90", True, 1, "choice too"),
        (best, True, 1, "as good as"),
        ("Sf6/SE90", False, 2, "played in the game"),
        ("Mf6/SE90", False, 2, "better still"),
    ):
        page = client.post(url, {"move": move}).context
        assert (page["solved"], page["steps"]["last"]) == (solved, 2 + turns)
        assert feedback in page["view"].status
    assert client.post(url, {"move": "Sz9"}).status_code == 422
    assert client.get(f"/review/{party.id}/2").status_code == 404


def test_an_import_is_reviewed_and_takes_its_review_with_it(client, thoughts):
    url = f"/review/{imported(client, RECORD)}"
    client.post(url)
    work()
    assertContains(client.get(url), "Who was winning")
    SavedGame.objects.all().delete()
    assert not Review.objects.exists()


def test_a_review_whose_import_is_deleted_leaves_the_queue(client, thoughts):
    client.post(f"/review/{imported(client, RECORD)}")
    SavedGame.objects.all().delete()
    work()
    assert (thoughts, Job.objects.count()) == ([], 0)


def test_importing_my_running_game_gets_me_no_advice(client):
    player, copy = Party().play("Sb3").client(2), imported(client, RECORD)
    Review.objects.create(saved_game_id=copy, total=2, done=2, judgements=[[2, 2, 3, ["Sf6"]]])
    for address in (f"/review/{copy}", f"/review/{copy}/2"):
        assert (client.get(address).status_code, player.get(address).status_code) == (200, 409)
    board, reveal = f"/replay/{copy}/2", {"action": "reveal:2"}
    assert ["Cost about" in each.get(board).text for each in (client, player)] == [True, False]
    assert [each.post(board, reveal).status_code for each in (client, player)] == [200, 409]


def test_asking_again_redoes_nothing(client, thoughts):
    url = f"/review/{under_review('Sb3 Sc3').id}"
    client.post(url)
    assert Job.objects.count() == 1
    work()
    client.post(url, {"afresh": 1})
    assert (len(thoughts), Job.objects.count()) == (2, 0)


def test_reviews_finish_one_after_another_and_show_their_place(client, thoughts):
    *_earlier, last = (under_review(text) for text in ("Sa1 Sa2 Sa3", "Sf1", "Sc1"))
    for place in ("with 2 reviews ahead", "with 1 review ahead", "0 of 1"):
        assertContains(client.get(f"/review/{last.id}"), place)
        work(1)
    assert thoughts == ["Sa1", "Sa2", "Sa3", "Sf1", "Sc1"]


def test_a_review_carries_on_from_where_its_worker_stopped(thoughts):
    party = under_review("Sa1 Sa2 Sa3")
    Review.objects.update(done=1, judgements=[Judgement(1, 1, 0, ("Sa1",))])
    run(Job.objects.get())
    work()
    assert thoughts == ["Sa2", "Sa3"]
    assert [each.ply for each in reviews.judged(reviews.find(party.id))] == [1, 2, 3]


def test_a_review_that_was_given_up_says_so_and_can_be_finished(client, thoughts):
    url = f"/review/{under_review('Sb3').id}"
    Job.objects.update(due_at=None, given_up_at=timezone.now())
    assertContains(client.get(url), "stopped before it was done")
    client.post(url)
    work()
    assertContains(client.get(url), "The review is ready")


def test_a_review_with_no_graph_stays_until_a_new_one_is_asked_for(client, thoughts):
    party = resigned("Sb3")
    Review.objects.create(table_id=party.id, total=1, done=1, judgements=[[1, 1, 2, ["Sf6"]]])
    url = f"/review/{party.id}"
    assertContains(client.post(url, follow=True), "Cost about 2 points")
    client.post(url, {"afresh": 1})
    work()
    assertContains(client.get(url), "Who was winning")


def judged(party, losses):
    """Ann's view of a review in which the moves lost so much."""
    played = reviews.moves_to_judge(find_source(party.id))
    found = [
        Judgement(ply, 2 - ply % 2, loss, (move,))
        for (ply, move), loss in zip(played, losses, strict=True)
    ]
    Review.objects.create(table_id=party.id, total=len(found), done=len(found), judgements=found)
    return party.client(1).get(f"/review/{party.id}").context["sides"]


def test_each_side_has_its_own_costliest_moves_and_the_readers_come_first():
    party = Party().play_out()
    ann, bob = judged(party, [0.2, 9, 1, 3, 0, 8, 0, 7, 0, 6, 0, 5] + [0] * 18)
    assert [mistake.ply for mistake in ann.mistakes] == [3]
    assert [mistake.ply for mistake in bob.mistakes] == [2, 6, 8, 10, 12]
    assert party.client(2).get(f"/review/{party.id}").context["sides"][0].name == "Bob"


def test_praise_needs_enough_moves():
    ann, bob = judged(resigned("Sb3"), [0])
    assert ("too few moves" in ann.verdict, bob.verdict) == (True, "There was no move to judge.")
    ann, bob = judged(Party().play_out(), [0, 1] * 15)
    assert ("Well played" in ann.verdict, "Well played" in bob.verdict) == (True, False)


def test_nobody_is_blamed_for_the_moves_that_a_game_was_set_up_with(client):
    opening = records.follow(Position.start(games.game("ambush")), "Sb3 Sc3").turns
    ann, _bob = judged(resigned("Sa1", opening=opening), [2])
    assert [mistake.ply for mistake in ann.mistakes] == [3]
    untouched = resigned("", opening=opening)
    assertContains(client.post(f"/review/{untouched.id}"), "no moves to review", status_code=409)


def test_a_move_that_cannot_be_judged_does_not_hold_up_the_review(caplog, monkeypatch):
    async def fail(*_question, **_lane):
        raise ValueError

    monkeypatch.setattr(reviewer.bot_pool, "think", fail)
    party = under_review("Sb3")
    work()
    assert reviews.find(party.id).is_finished
    assert "cannot be judged" in caplog.text


def test_a_mistake_is_its_makers_though_the_seat_changed_hands():
    party, friend = Party().play("Sa1 Sa2"), new_guest("Eve")
    offers.ask_for_seat(party.id, friend, party.table.invite, 2)
    offers.accept(party.id, party[1], Offer.HANDOVER, party.table.turn)
    party.people[2] = friend
    party.play("Sa3 Sa4 1:leave")
    _ann, second = judged(party, [0, 1, 0, 1])
    assert (second.name, [each.stand_in for each in second.mistakes]) == ("Eve", ["Bob", ""])


def test_what_cannot_be_reviewed_says_why(client, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_MOVES", 1)
    reasons = {
        imported(client, RECORD): "too long to review",
        Party().play("Sb3").id: "only once it is over",
        resigned("1:Ad1 2:Ad8", "antshouse").id: "Antshouse has no reviews",
    }
    for table_id, reason in reasons.items():
        assertContains(client.post(f"/review/{table_id}"), reason, status_code=409)
    assert not Review.objects.exists()

"""A person's accuracy over time, and their own mistakes as puzzles."""

import json
from datetime import timedelta
from functools import cache
from importlib import import_module
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.bots import Limit, rank_moves
from icehouse.accounts.services import delete_identity, merge
from icehouse.belongings.exporting.document import person_json
from icehouse.belongings.exporting.terms import Order
from icehouse.jobs import queue
from icehouse.jobs.kinds import registered
from icehouse.jobs.models import Job
from icehouse.lib.bot_pool import bot_pool
from icehouse.people.guests import new_guest
from icehouse.puzzles import gathering, mistakes
from icehouse.puzzles.models import Attempt, Mistake, SolvedDay
from icehouse.study import history, reviewer
from icehouse.study.judging import Judgement
from icehouse.study.models import Review
from icehouse.study.sources import find_source
from icehouse.tables.models import Offer
from icehouse.tables.services import moderation, offers
from tests.support.self_play import bare_moves, self_play
from tests.support.tables import Party, next_game

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _engine(monkeypatch):
    """The real engine, here and by nodes alone, so that its verdicts repeat."""
    answers = {}

    async def think(question, seconds, in_spare_time=False):
        if (key := (question.func, question.args)) not in answers:
            answers[key] = question(bool)
        return answers[key]

    monkeypatch.setattr(bot_pool, "think", think)


@cache
def moves():
    return bare_moves(self_play("ambush", 0, ("casual", "steady")))


def played(party=None, first=0, last=20):
    return (party or Party()).play(" ".join(moves()[first:last]))


def work(*kinds):
    for kind in kinds or ("review", "puzzles.gather"):
        while jobs := queue.lease({kind: 1}):
            async_to_sync(registered[kind].run)(**jobs[0].arguments)
            queue.finish(jobs[0])


def reviewed(party):
    reviewer.request_review(find_source(party.id))
    work()
    return party


def store_review(party, mistaken=()):
    """One that finds a mistake at these plies alone."""
    plies = range(1, party.table.turns + 1)
    found = [Judgement(ply, 2 - ply % 2, 1 * (ply in mistaken), ("Sa1",)) for ply in plies]
    Review.objects.create(table_id=party.id, total=len(found), done=len(found), judgements=found)


def own_page(party, seat):
    return party.client(seat).get(party.people[seat].get_absolute_url())


def accuracies(person):
    return [tuple(each.accuracy) for each in history.history_of(person).played]


@pytest.fixture
def game():
    """Reviewed, with Ann's mistakes at moves 13 and 19."""
    return reviewed(played().play("1:leave"))


def test_one_press_leads_from_a_game_to_accuracy_and_puzzles():
    party = played()
    assertNotContains(own_page(party, 1), "Your accuracy")
    party.play("1:leave")
    assert not Job.objects.filter(kind="review").exists()
    assertContains(own_page(party, 1), "Review 1 recent game")

    for _twice in range(2):
        page = party.client(1).post("/puzzles/review", {"from_own_page": ""}, follow=True)
    assertContains(page, "reviewing 1 game of yours")
    assert Job.objects.filter(kind="review").count() == 1
    work()

    page = own_page(party, 1)
    ((made, sound),) = accuracies(party.people[1])
    assert 0 < sound < made == 10
    assertContains(page, f"<b>{10 * sound}%</b> in 1 game")
    assertContains(page, "2 mistakes to put right")
    assertContains(party.client(1).get("/puzzles"), "2 mistakes to put right")
    assertNotContains(party.client(2).get(party.people[1].get_absolute_url()), "accuracy")
    assertNotContains(party.client().get("/puzzles"), "mistakes")


def test_a_puzzle_has_a_clearly_better_answer_and_takes_every_equal_one(game):
    for mistake in Mistake.objects.all():
        position = mistakes.find(mistake.person, mistake.puzzle_id).record.position
        ranked = rank_moves(position, Limit(depth=mistake.depth), 1.5, pips_only=True)
        assert set(mistake.solution) == {e.best for e in ranked if e.score == ranked[0].score}
        assert moves()[mistake.ply - 1] not in {each.best for each in ranked}
    assert [each.ply for each in Mistake.objects.order_by("ply")] == [13, 19]


def test_a_solved_one_is_done_and_a_missed_one_comes_back(game, time_machine):
    ann, (first, second) = game.client(1), Mistake.objects.order_by("-ply")
    url = ann.get("/puzzles/mistakes").url
    assertNotContains(ann.get(url), f'name="move" value="{first.solution[0]}"')
    page = ann.post(url, {"move": first.solution[-1]})
    assertContains(page, "Solved!")

    url = page.context["next_url"]
    assertContains(ann.post(url, {"move": moves()[second.ply - 1]}), "Not quite")
    assertContains(ann.post(url, {"move": second.solution[0]}), "It comes back")
    assert mistakes.tally(game.people[1]) == (0, 1, 1)
    assert ann.get("/puzzles/mistakes").url == "/puzzles#own"

    time_machine.move_to(timezone.now() + timedelta(days=1, minutes=1))
    assert ann.get("/puzzles/mistakes").url == url
    assertNotContains(ann.post(url, {"move": second.solution[0]}), "It comes back")
    assert mistakes.tally(game.people[1]) == (0, 0, 2)
    assert (Attempt.objects.count(), SolvedDay.objects.count()) == (0, 0)


def test_they_are_private_follow_a_sign_in_are_exported_and_go_with_their_maker(game):
    url, heir = game.client(1).get("/puzzles/mistakes").url, new_guest("Heir")
    assert [game.client(seat).get(url).status_code for seat in (1, 2, None)] == [200, 404, 404]
    before = accuracies(game.people[1])
    merge(game.people[1], heir)
    assert (mistakes.tally(heir).due, accuracies(heir)) == (2, before)
    exported = json.loads("".join(person_json(Order(heir, heir.selves(), ""))))
    assert sorted(row["ply"] for row in exported["mistakes"]) == [13, 19]
    delete_identity(heir)
    gathering.GATHER.store(table_id=game.id)
    work()
    assert not Mistake.objects.exists()


def test_an_annulled_game_counts_for_nothing_until_it_is_restored(game):
    for annulled, due in ((True, 0), (False, 2)):
        moderation.annul_table(game.id, None, "A test", annulled=annulled)
        assert mistakes.tally(game.people[1]).due == due
        assert bool(accuracies(game.people[1])) != annulled


def test_a_move_counts_for_whoever_made_it():
    party, eve = played(last=14), new_guest("Eve")
    ann = party.people[1]
    offers.ask_for_seat(party.id, eve, party.table.invite, 1)
    offers.accept(party.id, party[2], Offer.HANDOVER, party.table.turn)
    party.people[1] = eve
    reviewed(played(party, 14, 24).play("1:leave"))
    assert [accuracies(each)[0][0] for each in (ann, eve)] == [7, 5]
    owners = dict(Mistake.objects.values_list("ply", "person"))
    assert (owners[13], owners[19]) == (ann.pk, eve.pk)
    own = party.client(1).get(f"/review/{party.id}").context["sides"][0].mistakes
    assert {(each.ply < 15, each.stand_in) for each in own} == {(True, "Ann"), (False, "")}


def test_earlier_reviews_give_theirs_on_an_upgrade_and_only_the_latest_are_kept(game, monkeypatch):
    Mistake.objects.all().delete()
    monkeypatch.setattr(gathering, "MOST_KEPT", 1)
    migration = import_module("icehouse.puzzles.migrations.0004_gather_earlier_mistakes")
    migration.ask_for_mistakes(apps, SimpleNamespace(connection=connection))
    work()
    assert [each.ply for each in Mistake.objects.all()] == [19]


def test_only_the_latest_games_are_read_and_only_a_few_are_reviewed_at_once(monkeypatch):
    monkeypatch.setattr(history, "LATEST_GAMES", 3)
    monkeypatch.setattr(history, "REVIEWS_AT_ONCE", 1)
    party, costs = Party(), []
    ann = party.people[1]
    for mistaken in ((), (), (1, 2), (1, 2, 3, 4)):
        store_review(played(party, last=10).play("1:leave"), mistaken)
        with CaptureQueriesContext(connection) as queries:
            found = accuracies(ann)
        costs.append(len(queries))
        next_game(party)
    assert (found, len(set(costs))) == ([(5, 3), (5, 4), (5, 5)], 1)
    assertContains(own_page(party, 1), 'points="0.0,0.0 50.0,40.0 100.0,80.0 "')

    Review.objects.all().delete()
    for _twice in range(2):
        history.review_latest(ann)
    assert Review.objects.count() == 1

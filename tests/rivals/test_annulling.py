"""Records and ratings become what they would have been without a game, whatever comes between."""

from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import StringIO
from itertools import chain, islice, product
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from openskill.models import PlackettLuce

from games.records import read_one
from icehouse.accounts.services import delete_identity, merge
from icehouse.consequences import dispatch
from icehouse.people.guests import new_guest
from icehouse.rivals import annulling, replaying, rerating, settling
from icehouse.rivals.models import Rating, RatingChange
from icehouse.rivals.selectors import (
    rating_history,
    ratings_of,
    records_against,
    records_by_game,
    records_by_level,
)
from icehouse.staff.verification import verify
from icehouse.tables.models import Table
from icehouse.tables.services import endings, opening
from icehouse.tables.services.moderation import annul_table
from tests.belongings.furnishing import plan
from tests.rivals.games import between, client_of
from tests.staff.admins import staff
from tests.support.jobs import work

MODEL = PlackettLuce(mu=1500, sigma=350, beta=175, tau=3.5)
GAMES = ["ambush", "antshouse"]


@pytest.fixture(autouse=True)
def _short_steps(monkeypatch):
    monkeypatch.setattr(settling, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(settling, "_RATINGS_A_STEP", 2)
    monkeypatch.setattr(replaying, "_CHANGES_A_PAGE", 3)


def annul(*arguments):
    call_command("annul", *arguments, "--reason", "Thrown", stdout=(said := StringIO()))
    return said.getvalue()


def win(winner, loser):
    return between(winner, loser, rated=True).play("Sa1 2:leave")


class History:
    """Games in which players leave one by one, and what those not annulled should add up to."""

    def __init__(self, rng):
        self.rng, self.people = rng, [new_guest(name) for name in "ABCDEFGH"]
        self.games, self.annulled = {}, set()
        #: By the game before it, each guest who signed in as another.
        self.merges = defaultdict(list)

    def play(self):
        seated = self.rng.sample(self.people, self.rng.choice([2, 2, 3, 4]))
        game = "antshouse" if len(seated) > 2 else self.rng.choice(GAMES)
        *early, last, winner = self.rng.sample(range(1, len(seated) + 1), len(seated))
        party = between(*seated, game=game, rated=True)
        party.play(" ".join(f"{seat}:leave" for seat in (*early, last)))
        ranks = [{winner: 1, last: 2}.get(seat, 3) for seat in range(1, len(seated) + 1)]
        self.games[party.id] = game, [each.pk for each in seated], ranks

    def sign_in(self):
        guest, heir = self.rng.sample(self.people, 2)
        if not any(
            {guest.pk, heir.pk} <= {*map(self.today, each[1])} for each in self.games.values()
        ):
            merge(guest, heir)
            self.merges[list(self.games)[-1]].append((guest.pk, heir.pk))
            self.people[self.people.index(guest)] = new_guest("New")

    def today(self, pk):
        for guest, heir in chain(*self.merges.values()):
            pk = heir if pk == guest else pk
        return pk

    def turn_over(self):
        table_id = self.rng.choice(list(self.games))
        assert annul_table(table_id, None, "Thrown", annulled=table_id not in self.annulled)
        self.annulled ^= {table_id}

    def check(self):
        ratings, graphs, wins = defaultdict(MODEL.rating), defaultdict(lambda: [1500]), Counter()
        for table_id, (game, seated, ranks) in self.games.items():
            if table_id not in self.annulled:
                rated = MODEL.rate([[ratings[pk, game]] for pk in seated], list(ranks))
                for pk, (new,) in zip(seated, rated, strict=True):
                    ratings[pk, game] = new
                    graphs[pk, game].append(new.mu)
                    wins[self.today(seated[ranks.index(1)]), self.today(pk)] += 1
            for (guest, heir), kind in product(self.merges.get(table_id, ()), GAMES):
                for each in ratings, graphs:
                    if (guest, kind) in each:
                        each.setdefault((heir, kind), each.pop((guest, kind)))
        found = {(p.pk, game): each for p in self.people for game, each in ratings_of(p).items()}
        assert {key: (each.mu, each.sigma, each.games) for key, each in found.items()} == {
            key: (each.mu, each.sigma, len(graphs[key]) - 1) for key, each in ratings.items()
        }
        assert {key: rating_history(each) for key, each in found.items()} == graphs
        for person in self.people:
            others = [each.pk for each in self.people if each != person]
            for other, record in records_against(person.pk, others).items():
                assert record == (wins[person.pk, other], 0, wins[other, person.pk])


@pytest.mark.parametrize("seed", range(12))
def test_any_games_annulments_undoings_and_kills_give_what_rerate_gives(
    transactional_db, time_machine, monkeypatch, seed
):
    history, workers = History(rng := Random(seed)), []

    def die_in_an_annulment():
        def follow(*change, real=dispatch.follow):
            real(*change)
            raise ConnectionError

        with monkeypatch.context() as patch, suppress(ConnectionError):
            patch.setattr(dispatch, "follow", follow)
            history.turn_over()

    def go_on():
        """Each step commits by itself, so a worker that is never resumed has been killed."""
        if not workers or rng.random() < 0.3:
            workers.append(settling._steps())
        list(islice(rng.choice(workers), rng.randint(1, 8)))

    history.play()
    happenings = [history.play, history.turn_over, go_on, die_in_an_annulment, history.sign_in]
    for happen in rng.choices(happenings, [4, 4, 6, 1, 3], k=55):
        happen()
    work(time_machine)
    for late in workers:  # These wake when the jobs are gone, and are killed again.
        next(late, None)
    history.check()
    stored = list(RatingChange.objects.order_by("pk").values())
    assert rerating.recompute() == (len(history.games) - len(history.annulled), 0)
    assert stored == list(RatingChange.objects.order_by("pk").values())


def test_games_end_while_two_commands_annul(transactional_db):
    history = History(Random(0))
    for _ in range(15):
        history.play()
    first, second = history.annulled = set(list(history.games)[:2])

    def run(task):
        try:
            task()
        finally:
            connection.close()

    tasks = [lambda: annul(first), lambda: annul(second), lambda: [history.play() for _ in "12345"]]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(run, tasks))
    history.check()


def test_games_whose_changes_interleave_are_each_rated_whole(db):
    a, b, c, d = (new_guest(name) for name in "ABCD")
    for pair in (a, b), (c, d), (a, c):
        win(*pair)
    _one, two, three, *_rest = RatingChange.objects.order_by("pk").values_list("pk", flat=True)
    for old, new in (two, 0), (three, two), (0, three):  # As PostgreSQL may number them.
        RatingChange.objects.filter(pk=old).update(id=new)
    assert settling.settle() == set()


def test_the_command_annuls_and_undoes_and_the_game_stays_whole(ann, bob, client):
    party, later = win(ann, bob), win(bob, cleo := new_guest("Cleo"))

    def api():
        return client.get(f"/api/v1/tables/{party.id}").json()

    def tags():
        return read_one(client.get(f"/api/v1/tables/{party.id}/record").text).tags

    before, log, values = api(), party.log, list(Rating.objects.order_by("pk").values())
    assert annul(party.id, f"http://site/t/{party.id}") == "Games annulled: 1. Already so: 0.\n"
    assert annul(party.id) == "Games annulled: 0. Already so: 1.\n"
    assert api() == before | {"annulled": True, "version": before["version"] + 1}
    assert (party.log[:-1], party.log[-1].payload.reason, verify(party.id)) == (log, "Thrown", [])
    assert (tags()["Annulled"], ratings_of(ann), records_by_game(ann)) == ("true", {}, {})
    assert [ratings_of(each)["ambush"].value for each in (bob, cleo)] == [1611, 1389]
    page = client.get(f"/t/{party.id}").text
    assert all(each in page for each in ("Ann wins (annulled)", "An admin annulled this game"))
    assert "Ann wins (annulled)" in party.client(1).get("/games").text
    assert "<b>1611</b> (+111)" in later.client(1).get(f"/t/{later.id}").text
    told = [client_of(each).get("/account/messages").text for each in (ann, cleo)]
    assert all(
        each in told[0]
        for each in ("annulled 1 of your games", "no Ambush rating now", f"/t/{party.id}")
    )
    assert ("to 1389, after" in told[1], "Thrown" in "".join(told)) == (True, False)

    assert annul(party.id, "--undo") == "Games restored: 1. Already so: 0.\n"
    assert (api()["annulled"], "Annulled" in tags(), verify(party.id)) == (False, False, [])
    assert list(Rating.objects.order_by("pk").values()) == values
    assert "rating is back, at 1611" in client_of(ann).get("/account/messages").text
    Table.objects.filter(pk=party.id).update(annulled=True)
    assert verify(party.id) == ["The log does not agree on whether the game is annulled."]


def test_one_table_that_cannot_be_annulled_stops_the_command_before_it_changes_any(ann, bob):
    good, running, called_off = win(ann, bob), between(ann, bob), between(ann, bob)
    endings.abort(called_off.id, ann.pk)
    for bad in "nowhere", running.id, called_off.id:
        with pytest.raises(CommandError, match=f"{bad}.* Nothing was changed"):
            annul(good.id, bad)
    with pytest.raises(CommandError, match="Give a reason"):
        call_command("annul", good.id, "--reason", " ")
    assert not good.table.annulled


def test_a_preview_is_what_then_happens_and_writes_nothing(db):
    history = History(Random(3))
    for _ in range(15):
        history.play()
    some = list(history.games)[1:4]
    for annulled in True, False:
        shifts = annulling.shifts(some, annulled=annulled)
        history.check()
        annul(*some, *([] if annulled else ["--undo"]))
        history.annulled ^= {*some}
        now = {(each.person_id, each.game): each.mu for each in Rating.objects.all()}
        assert len(shifts) > 3
        assert all(now[each.person_id, each.game] == each.after.mu for each in shifts)


def test_a_game_against_the_computer_leaves_the_ladder_and_returns(ann):
    endings.resign((table := opening.open_table(ann, plan(bots={2: "easy"}))).id, ann.pk)
    annul(table.id)
    assert records_by_level(ann.pk) == {}
    annul(table.id, "--undo")
    assert records_by_level(ann.pk) == {("ambush", "easy"): (0, 0, 1)}


@pytest.mark.parametrize("is_annulled_first", [True, False])
def test_an_account_whose_own_games_are_annulled_goes_on_from_its_guests_rating(
    ann, bob, is_annulled_first
):
    own, guest = win(ann, bob), new_guest("Ann")
    win(new_guest("Cleo"), guest)
    if is_annulled_first:
        annul(own.id)
    merge(guest, ann)
    annul(own.id)
    assert [round(each) for each in rating_history(ratings_of(ann)["ambush"])] == [1500, 1389]
    win(ann, new_guest("Dan"))
    assert ratings_of(ann)["ambush"].games == 2
    annul(own.id, "--undo")
    assert [round(each) for each in rating_history(ratings_of(ann)["ambush"])][:2] == [1500, 1611]
    assert rerating.recompute() == (3, 0)


def test_an_account_with_no_name_is_on_the_ladder_all_the_same(db):
    nameless = staff("boss")
    endings.resign(opening.open_table(nameless, plan(bots={2: "easy"})).id, nameless.pk)
    assert records_by_level(nameless.pk) == {("ambush", "easy"): (0, 0, 1)}


def test_an_undoing_gives_a_deleted_identity_no_ladder_back(ann):
    endings.resign((table := opening.open_table(ann, plan(bots={2: "easy"}))).id, ann.pk)
    annul(table.id)
    delete_identity(ann)
    annul(table.id, "--undo")
    assert records_by_level(ann.pk) == {}


def test_ratings_of_a_release_get_their_places(transactional_db):
    history = History(Random(1))
    for _ in range(8):
        history.play()
    stored = list(RatingChange.objects.order_by("pk").values())
    try:
        MigrationExecutor(connection).migrate([("rivals", "0007_matchmaking_lock")])
    finally:
        call_command("migrate", verbosity=0)
    assert stored == list(RatingChange.objects.order_by("pk").values())
    RatingChange.objects.update(place=0)
    assert rerating.recompute() == (8, 0)

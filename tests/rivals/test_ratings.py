from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from random import Random
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from icehouse.accounts import services
from icehouse.consequences import dispatch
from icehouse.people.guests import new_guest
from icehouse.rivals import rerating, settling
from icehouse.rivals.models import Rating, RatingChange
from icehouse.rivals.selectors import (
    WinLoss,
    finished_games,
    ratings_of,
    records_against,
    records_by_game,
)
from icehouse.tables.models import Offer, Status, Table
from icehouse.tables.services import endings, offers
from tests.rivals.games import between, client_of
from tests.support.tables import Party


def record(person, other):
    return records_against(person.pk, [other.pk])[other.pk]


def all_ratings():
    return sorted(Rating.objects.values_list("person", "game", "mu", "sigma", "games"))


def rerate():
    call_command("rerate", stdout=(said := StringIO()))
    return said.getvalue()


def test_every_result_counts_in_our_record_and_only_a_rated_one_in_our_ratings(ann, bob):
    between(ann, bob).play("2:leave")
    between(bob, ann, rated=True).play("Sa1 Sb2 1:leave")
    drawn = between(ann, bob, game="quicksand")
    for person in (ann, bob):
        offers.make(drawn.id, person.pk, Offer.DRAW)
    endings.abort(between(ann, bob, rated=True).id, ann.pk)
    assert (record(ann, bob), record(bob, ann)) == (WinLoss(2, 1, 0), WinLoss(0, 1, 2))
    assert records_by_game(ann) == {("ambush", False): (2, 0, 0), ("quicksand", False): (0, 1, 0)}
    winner, loser = ratings_of(ann)["ambush"], ratings_of(bob)["ambush"]
    assert winner.value - 1500 == 1500 - loser.value > 0
    assert (winner.games, winner.is_provisional, list(ratings_of(ann))) == (1, True, ["ambush"])


def test_with_three_seats_two_who_lost_have_no_result_against_each_other(ann, bob):
    cleo = new_guest("Cleo")
    between(ann, bob, cleo, game="antshouse", rated=True).play("3:leave 2:leave")
    assert [record(ann, bob), record(cleo, ann), record(bob, cleo)] == [
        (1, 0, 0),
        (0, 0, 1),
        WinLoss(),
    ]
    assert [records_by_game(each)["antshouse", False] for each in (ann, bob)] == [
        (1, 0, 0),
        (0, 0, 1),
    ]
    assert len(finished_games(ann, ann, 0, 5)) == len(finished_games(ann, bob, 0, 5)) == 1
    first, second, third = values("antshouse", ann, bob, cleo)
    assert first > second > third


def values(game, *people):
    return [ratings_of(person)[game].value for person in people]


def test_a_draw_leaves_equals_as_they_were_and_costs_the_stronger(ann, bob):
    def draw():
        party = between(ann, bob, rated=True).play("Sa1 Sb2")
        for person in (ann, bob):
            offers.make(party.id, person.pk, Offer.DRAW)

    draw()
    assert values("ambush", ann, bob) == [1500, 1500]
    between(ann, bob, rated=True).play("Sa1 Sb2 2:leave")
    assert values("ambush", ann, bob) == [1606, 1394]
    draw()
    assert values("ambush", ann, bob) == [1586, 1414]


def test_two_who_share_a_win_gain_alike_what_the_third_loses(db):
    party = Party("antshouse", 3, {"route": "one-way"}, rated=True).play("Ac1 Af8 Aa5")
    for step in range(7):
        party.play(f"1:c{2 + step} 2:f{7 - step} 3:a{4 + step % 2}")
    assert values("antshouse", *party.people.values()) == [1530, 1530, 1440]


def test_a_game_on_one_device_is_in_nobodys_record(db):
    party = Party(one_device=True).play("1:leave")
    assert records_by_game(party.people[1]) == {}


def test_a_result_is_rated_once_though_its_first_try_crashes(ann, bob, monkeypatch):
    follow = dispatch.follow

    def crash(table, entries):
        follow(table, entries)
        raise ConnectionError

    party = between(ann, bob, rated=True)
    with monkeypatch.context() as patch:
        patch.setattr(dispatch, "follow", crash)
        with pytest.raises(ConnectionError):
            party.play("2:leave")
    assert (party.table.status, all_ratings()) == (Status.PLAYING, [])
    party.play("2:leave 2:leave")
    assert [rating.games for rating in Rating.objects.all()] == [1, 1]


def test_nobody_can_take_over_an_opponents_rated_seat_to_resign_it(ann, bob):
    party = between(ann, bob, rated=True).play("Sa1 Sb2")
    window, invite = Client(), party.table.invite_path
    page = window.get(invite).text
    assert ("I am Bob" in page, "open the private link" in page) == (False, True)
    assert window.post(invite, {"seat": 2}).status_code == 409
    asked = {"turn": 2, "agreed": [2], "seat": 2, "person": new_guest("Bob").pk}  # Under 0.2.0.
    Table.objects.update(offers={Offer.HANDOVER: asked})
    approval = client_of(ann).post(f"/t/{party.id}", {"action": "accept:handover:2"})
    assert (approval.status_code, party.table.seating[2].person) == (409, bob)


def test_a_rated_game_that_was_handed_over_stays_with_whoever_sat_down_to_it(ann, bob):
    party, stand_in = between(ann, bob, rated=True), new_guest("Bob")
    bob.seats.update(person=stand_in, former_person=bob)
    endings.resign(party.id, stand_in.pk)
    assert (ratings_of(bob)["ambush"].games, ratings_of(stand_in)) == (1, {})


def test_an_account_takes_a_guests_results_and_only_the_ratings_that_it_lacks(ann, bob):
    guest = new_guest("Ann")
    between(ann, bob, rated=True).play("2:leave")
    own = ratings_of(ann)["ambush"].mu
    for game in ("ambush", "quicksand"):
        between(guest, bob, game=game, rated=True).play("1:leave")
    services.merge(guest, ann)
    assert (record(ann, bob), record(bob, ann)) == ((1, 0, 2), (2, 0, 1))
    assert ratings_of(ann)["ambush"].mu == own
    assert ratings_of(ann)["quicksand"].value < 1500
    assert "changed: 0." in rerate()


def test_rerating_gives_the_same_values_and_mends_damage(db):
    rng, people = Random(1), [new_guest(name) for name in "ABCDE"]
    for _ in range(12):
        seated = rng.sample(people, rng.choice([2, 3, 4]))
        leavers = rng.sample(range(1, len(seated) + 1), len(seated) - 1)
        party = between(*seated, game="antshouse", rated=True)
        party.play(" ".join(f"{seat}:leave" for seat in leavers))
    services.delete_identity(people[0])
    sound = all_ratings()
    assert rerate() == "Games rated: 12. Ratings that changed: 0.\n"
    Rating.objects.update(mu=1)
    assert "changed: 5." in rerate()
    assert all_ratings() == sound
    Rating.objects.all().delete()
    rerate()
    assert all_ratings() == sound


def test_games_that_end_together_are_each_rated_once(transactional_db):
    people = [new_guest(name) for name in "AB"]
    parties = [between(*people[::step], rated=True) for step in (1, -1, 1, -1)]

    def resign(party):
        try:
            party.play("1:leave")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(resign, parties))
    assert [rating.games for rating in Rating.objects.all()] == [4, 4]
    assert (RatingChange.objects.count(), rerating.recompute()) == (8, (4, 0))


def test_games_end_while_it_rerates_and_all_come_out_right(transactional_db, monkeypatch):
    ann, bob, cleo, dan = (new_guest(name) for name in "ABCD")
    between(ann, bob, rated=True).play("2:leave")
    # Each passes a wrong rating on, the first to someone who had none.
    waiting = [between(*pair, rated=True) for pair in ((ann, cleo), (cleo, dan), (dan, bob))]
    Rating.objects.update(mu=1)

    def resign():
        try:
            waiting.pop(0).play("1:leave")
        finally:
            connection.close()

    def pause(_seconds):
        if waiting:
            with ThreadPoolExecutor(1) as thread:  # It fails if rerating holds a lock it needs.
                thread.submit(resign).result()

    monkeypatch.setattr(settling, "time", SimpleNamespace(sleep=pause))
    assert rerate() == "Games rated: 4. Ratings that changed: 4.\n"
    mended = all_ratings(), list(RatingChange.objects.order_by("pk").values_list("before", "after"))
    Rating.objects.all().delete()
    rerate()  # From nothing, as when each game ended.
    history = list(RatingChange.objects.order_by("pk").values_list("before", "after"))
    assert mended == (all_ratings(), history)

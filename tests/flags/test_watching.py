"""Games are played through the real services, and the job is run as a worker would."""

from datetime import UTC, datetime, timedelta

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

import games
from icehouse.accounts import services as accounts
from icehouse.cases import services as cases
from icehouse.cases.models import Case, Flag
from icehouse.flags import selectors, summaries, watching, words
from icehouse.flags.models import Summary
from icehouse.jobs.models import Job
from icehouse.lib.bot_pool import bot_pool
from icehouse.people.guests import new_guest
from icehouse.people.models import Person, Sanction
from icehouse.rivals.models import Rating
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Entry, Kind, Offer, Pulse, Table
from icehouse.tables.services import endings, moves, offers, opening, packing, presence, timers
from icehouse.tables.services.moderation import annul_table
from tests.rivals.games import between
from tests.support.jobs import work
from tests.support.tables import Party, attend

pytestmark = pytest.mark.django_db(transaction=True)

CLOCK = TimeControl.fischer(300, 0)
#: Red captures two larges, and Blue is to move.
RED_AHEAD = "Sa1/NE90 Lb1/NE90 Sa3/NE90 Lb3/NE90 a1-c1/NE90 Sf1/NE90 a3-c3/NE90"
#: Red has run three steps, while the others kept to their homes.
RED_RUNS = "1:Ad1 2:Ad8 3:Aa4 1:d2 2:e8 3:a5 1:d3 2:d8 3:a4 1:d4 2:e8 3:a5 1:d5 2:d8 3:a4"


@pytest.fixture(autouse=True)
def thoughts(monkeypatch, time_machine):
    """The engine runs in the test's own process. Lists what it was asked."""
    time_machine.move_to(datetime.now(UTC), tick=False)
    asked = []

    async def think(question, seconds, *, in_spare_time):
        assert in_spare_time
        asked.append(question)
        return question(bool)

    monkeypatch.setattr(bot_pool, "think", think)
    return asked


@pytest.fixture
def wait(time_machine):
    """Lets time pass with the site up."""
    presence.beat("web")

    def wait(seconds):
        time_machine.shift(seconds)
        Pulse.objects.update(at=timezone.now())

    return wait


@pytest.fixture
def flags(time_machine):
    """Runs the jobs that are due, and gives the waiting flags by their person's name and sign."""

    def flags():
        work(time_machine, 1)
        assert not Job.objects.filter(kind=watching.WATCH.name).exists()
        waiting = Flag.objects.filter(case__closed_at=None)
        return {(flag.case.person.name, flag.sign): flag for flag in waiting}

    return flags


def regular(name):
    person = new_guest(name)
    Person.objects.filter(pk=person.pk).update(date_joined=timezone.now() - timedelta(days=9))
    return person


@pytest.fixture
def ann():
    return regular("Ann")


@pytest.fixture
def bob():
    return regular("Bob")


def gift(winner, loser=None, **plan):
    party = between(winner, loser or new_guest("Guest"), **{"rated": True} | plan).play("Sa1")
    endings.resign(party.id, party[2])
    return party


def red_ahead(*people, **plan):
    if len(people) > 2:
        return between(*people, game="antshouse", **plan).play(RED_RUNS)
    return between(*people, game="quicksand", **plan).play(RED_AHEAD)


def watch(party):
    async_to_sync(watching.WATCH.run)(table_id=party.id)


def test_five_new_guests_who_resign_after_a_move_are_flagged(ann, flags):
    played, seen = [], []
    for _ in range(5):
        played.append(gift(ann).id)
        seen.append(len(found := flags()))
    assert seen == [0, 0, 1, 2, 2]
    short, guests = found["Ann", "short-wins"], found["Ann", "new-guests"]
    assert short.table_ids == guests.table_ids == played
    gain = Rating.objects.get(person=ann).value - 1500
    assert words.title(short) == "Very short wins"
    assert words.sentence(short) == (
        f"Won 5 of their last 5 rated games within 4 rounds, "
        f"and gained {gain} rating points by them."
    )
    assert f"against brand-new guests, and gained {gain} " in words.sentence(guests)


def test_nothing_happens_to_whoever_is_flagged(ann, flags):
    for _ in range(4):
        gift(ann)

    def state():
        models = Person, Rating, Table, Entry, Sanction
        return [list(model.objects.order_by("pk").values()) for model in models]

    before = state()
    assert flags()
    assert state() == before


def test_the_engine_runs_in_a_process_of_its_own(ann, bob, monkeypatch):
    monkeypatch.undo()
    party = red_ahead(ann, bob, rated=True)
    endings.resign(party.id, ann.pk)
    try:
        watch(party)
    finally:
        bot_pool.stop()
    assert Summary.objects.get().showing(1).lead >= 3


@pytest.mark.parametrize("seats", [2, 4])
def test_a_table_of_new_guests_who_leave_in_turn_counts_once(ann, flags, seats):
    for _ in range(3):
        assert not flags()
        guests = [new_guest("Guest") for _ in range(seats - 1)]
        party = between(ann, *guests, game="antshouse", rated=True).play("1:Ad1")
        for guest in guests:
            endings.resign(party.id, guest.pk)
    assert flags()["Ann", "new-guests"].figures["among"] == 3


def test_one_accomplice_is_no_new_guest(ann, bob, flags):
    for _ in range(3):
        gift(ann, bob)
    assert list(flags()) == [("Ann", "short-wins")]


def test_an_events_guests_are_not_of_ones_choosing(ann, flags):
    plan = opening.Plan(games.Position.start(games.game("ambush")), rated=True)
    for _ in range(3):
        table = opening.assign_table(ann.pk, plan, [ann, guest := new_guest("Guest")], 120)
        moves.play(table.id, ann.pk, table.turn, "Sa1")
        endings.resign(table.id, guest.pk)
    assert not flags()
    assert Summary.objects.count() == 3


def test_a_guest_who_gets_an_account_was_new_all_the_same(ann, bob, flags):
    first, second, _third = (gift(ann).people[2] for _ in range(3))
    accounts.set_password(first, "first", "a long password")
    accounts.merge(second, bob)
    assert list(flags()) == [("Ann", "new-guests")]


def test_a_run_follows_its_winner_into_an_account(ann, bob, flags):
    played = [gift(ann).id, gift(ann).id]
    flags()
    played.append(gift(ann).id)
    accounts.merge(ann, bob)
    assert sorted(flags()["Bob", "new-guests"].table_ids) == sorted(played)


def test_a_waiting_flag_follows_a_guest_into_an_account_and_grows_there(ann, bob, flags):
    accounts.set_password(bob, "bob", "a long password")
    played = [gift(ann).id for _ in range(3)]
    assert list(flags()) == [("Ann", "new-guests")]
    gift(regular("Cleo"), bob)
    accounts.merge(ann, bob)
    assert list(flags()) == [("Bob", "new-guests")]
    played.append(gift(bob).id)
    flag = flags()["Bob", "new-guests"]
    assert sorted(flag.table_ids) == sorted(played)
    assert words.sentence(flag).startswith("Won 4 of their last 5 rated games")


def test_a_game_counts_again_once_it_is_restored(ann, bob, flags):
    played = [gift(ann, bob).id, gift(ann, bob).id]
    flags()
    annul_table(played[0], None, "A mistake")
    played.append(gift(ann, bob).id)
    assert not flags()
    annul_table(played[0], None, "It was none", annulled=False)
    assert not flags()
    played.append(gift(ann, bob).id)
    flag = flags()["Ann", "short-wins"]
    assert sorted(flag.table_ids) == sorted(played)
    assert words.sentence(flag).startswith("Won 4 of their last 4 rated games")


def test_a_flag_stays_true_when_one_of_its_games_is_annulled_and_restored(ann, bob, flags):
    first = gift(ann, bob).id
    for winner, loser in [(bob, ann), (ann, bob), (ann, bob)]:
        flags()
        gift(winner, loser)
    assert flags()
    for annulled, words_now in [
        (True, "Won 4 of their last 5 "),
        (False, "Won 5 of their last 6 "),
    ]:
        annul_table(first, None, "A test", annulled=annulled)
        gift(ann, bob)
        assert words.sentence(flags()["Ann", "short-wins"]).startswith(words_now)


def test_a_deleted_identity_is_not_flagged(ann, flags):
    for _ in range(4):
        gift(ann)
    accounts.delete_identity(ann)
    assert not flags()


def test_annulled_and_old_games_do_not_count(ann, flags, time_machine):
    gift(ann)
    flags()
    time_machine.shift(selectors.LOOK_BACK)
    Table.objects.filter(pk=gift(ann).id).update(annulled=True)
    gift(ann)
    gift(ann)
    assert not flags()
    watching.clear_out()
    assert Summary.objects.count() == 2


def test_a_job_that_is_repeated_changes_nothing_and_searches_nothing(ann, flags, thoughts, wait):
    played = []
    for _ in range(5):
        played.append(gift(ann))
        wait(1)
    before = {key: vars(flag) | {"_state": None} for key, flag in flags().items()}
    thoughts.clear()
    for party in played:
        watch(party)
    assert {key: vars(flag) | {"_state": None} for key, flag in flags().items()} == before
    assert thoughts == []


def test_a_waiting_flag_keeps_all_its_games(ann, bob, flags, wait):
    played = []
    for number in range(13):
        played.append(gift(bob, ann).id if number == 6 else gift(ann, bob).id)
        wait(1)
    flag = flags()["Ann", "short-wins"]
    assert flag.table_ids == played[:6] + played[7:]
    assert words.sentence(flag).startswith("Won 12 of their last 13 rated games")


def test_a_closed_case_comes_back_only_for_a_new_run(ann, bob, flags):
    last = [gift(ann, bob) for _ in range(3)][-1]
    flags()
    case = Case.objects.get()
    cases.close(case.pk, regular("Admin"), "They were testing", cases.extent(case))
    watch(last)
    again = [gift(ann, bob).id, gift(ann, bob).id]
    assert not flags()
    again.append(gift(ann, bob).id)
    assert sorted(flags()["Ann", "short-wins"].table_ids) == sorted(again)


def test_packed_games_count_and_a_damaged_one_is_passed_over(ann, flags, monkeypatch):
    damaged = gift(ann).id
    for _ in range(3):
        packing.pack(gift(ann).id)
    read_log = summaries.read_log
    monkeypatch.setattr(
        summaries, "read_log", lambda t, **kinds: {}[0] if t.id == damaged else read_log(t, **kinds)
    )
    assert flags()["Ann", "new-guests"].figures["games"] == 3


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("seat", [1, 2])
def test_resigning_is_flagged_only_when_ahead(ann, bob, flags, seats, seat):
    people = [ann, bob, regular("Cleo")][:seats]
    for _ in range(2):
        party = red_ahead(*people, rated=True)
        endings.resign(party.id, party[seat])
        if seats > 2:
            assert not flags()  # The others play on.
            for each in party.table.position.remaining:
                offers.make(party.id, party[each], Offer.DRAW)
    found = flags()
    assert list(found) == [("Ann", "resigning-ahead")] * (seat == 1)
    for flag in found.values():
        loss = 1500 - Rating.objects.get(person=ann).value
        assert words.sentence(flag) == (
            "Resigned 2 of their last 2 rated games while clearly ahead, "
            f"and lost {loss} rating points by them."
        )


@pytest.mark.parametrize(("ending", "minutes"), [("timeout", 10), ("resign", 4), ("move", 9)])
def test_stalling_is_flagged_in_unrated_games_too(ann, bob, flags, wait, ending, minutes):
    for _ in range(2):
        assert not flags()
        party = red_ahead(ann, bob, clock=CLOCK)
        wait(minutes * 30)
        if ending == "move":
            party.play("Sf2/NE90")
        if ending == "timeout":
            timers.wake(party.id)
        else:
            endings.resign(party.id, bob.pk)
    assert words.sentence(flags()["Bob", "stalling"]) == (
        "Let the clock run down in a lost position in 2 of their last 2 games on a live clock, "
        f"for {minutes} minutes in all."
    )


def test_it_takes_three_dropped_connections(ann, bob, flags, wait):
    for _ in range(3):
        assert not flags()
        party = red_ahead(ann, bob, clock=CLOCK)
        attend("web", party.id, [ann.pk, bob.pk])
        attend("web", party.id, [ann.pk])
        assert party.log[-1].kind == Kind.WENT
        wait(300)
        timers.wake(party.id)
    assert list(flags()) == [("Bob", "stalling")]


def test_dragging_out_three_games_is_flagged(ann, bob, flags, wait):
    for _ in range(3):
        assert not flags()
        party = red_ahead(ann, bob, regular("Cleo"), clock=CLOCK)
        for turn in ["1:e5 3:a5 2:e8", "1:d5 3:a4 2:d8"] * 2:
            *others, own = turn.split()
            party.play(" ".join(others))
            wait(40)
            party.play(own)
        endings.resign(party.id, bob.pk)
        endings.resign(party.id, party[3])
    assert words.sentence(flags()["Bob", "stalling"]).endswith("for 8 minutes in all.")


def test_a_slow_players_long_waits_are_not_flagged(ann, bob, flags, wait):
    party = between(ann, bob, game="quicksand", clock=CLOCK)
    for number, move in enumerate(RED_AHEAD.split()):
        wait(100 if number in (3, 5) else 0)
        party.play(move)
    endings.resign(party.id, ann.pk)
    for _ in range(2):
        party = red_ahead(ann, bob, clock=CLOCK)
        wait(120)
        endings.resign(party.id, bob.pk)
    assert not flags()


def test_whoever_resigns_while_another_thinks_has_not_stalled(ann, bob, flags, wait):
    for _ in range(2):
        party = red_ahead(ann, bob, clock=CLOCK).play("Sf2/NE90")
        wait(200)
        endings.resign(party.id, bob.pk)
    assert not flags()


def test_of_sealed_moves_only_the_one_that_is_owed_stalls(ann, bob, flags, wait):
    cleo = regular("Cleo")
    for _ in range(2):
        party = red_ahead(ann, bob, cleo, clock=CLOCK).play("1:d6 3:a5")
        wait(200)
        moves.unseal(party.id, cleo.pk, party.table.turn)
        endings.resign(party.id, cleo.pk)
        endings.resign(party.id, bob.pk)
    assert list(flags()) == [("Bob", "stalling")]


def test_keeping_only_the_computer_waiting_is_no_stalling(wait):
    party = Party("antshouse", 3, clock=CLOCK, bots={3: "easy"}).play("1:Ad1 2:Ad8")
    moves.play_for_bot(party.id, 3, party.table.turn, "Aa4")
    endings.resign(party.id, party[2])
    wait(200)
    endings.resign(party.id, party[1])
    assert async_to_sync(summaries.summarise)(party.id).showing(1).wait is None


def test_a_wait_is_judged_by_the_position_after_a_takeback(ann, bob, flags, wait):
    party = red_ahead(ann, bob, clock=CLOCK).play("Sf2/NE90")
    wait(100)
    for person in (bob, ann):
        offers.make(party.id, person.pk, Offer.TAKEBACK)
    wait(90)
    endings.resign(party.id, bob.pk)
    flags()
    stall = Summary.objects.get().showing(2).wait
    assert (stall.seconds, stall.is_last, stall.lead <= -3) == (90, True, True)


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {"clock": TimeControl.days(1)},
        {"clock": CLOCK, "one_device": True},
        {"clock": CLOCK, "bots": {2: "easy"}},
    ],
)
def test_a_game_that_cannot_matter_has_no_job(plan, wait):
    party = Party(**plan).play("Sa1")
    wait(60)
    endings.resign(party.id, party[1])
    assert party.table.has_ended
    assert not Job.objects.filter(kind=watching.WATCH.name).exists()


def test_following_a_table_costs_one_query(ann, django_assert_num_queries):
    table = gift(ann).table
    with django_assert_num_queries(1):
        watching.follow(table)

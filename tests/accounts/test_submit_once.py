"""What counts as a duplicate, who may have its answer, and what is stored."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from icehouse.jobs.chores import do_chores
from icehouse.people import submissions
from icehouse.people.models import Person, Submission
from icehouse.tables.models import Table
from icehouse.tables.views import new
from tests.accounts.visits import PASSWORD, form_on, register, same_browser, seen_as, who
from tests.clubs.nights import Night

NEW_TABLE = "/new/ambush"


@pytest.fixture
def stranger(db):
    return Client(enforce_csrf_checks=True)


def at_once(browser, address, form):
    """Send it in three threads, each with its own connection. Returns their browsers."""
    twins, barrier = [same_browser(browser, enforce_csrf_checks=True) for _ in range(3)], Barrier(3)

    def send(twin):
        barrier.wait()
        try:
            return twin.post(address, form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(send, twins))) == 1
    return twins


def test_requests_at_once_make_one_guest_and_one_table(transactional_db, stranger):
    twins = at_once(stranger, NEW_TABLE, form_on(stranger, NEW_TABLE))
    assert {who(twin) for twin in twins} == {Person.objects.get().pk, Table.objects.get().host_id}


def test_passwords_set_at_once_leave_every_request_signed_in(transactional_db, party, ann):
    typed = {"username": "ann", "new_password1": PASSWORD, "new_password2": PASSWORD}
    twins = at_once(ann, "/account/password", form_on(ann, "/account") | typed)
    assert {who(twin) for twin in twins} == {party[1]}


def test_a_lost_answer_comes_again_with_its_guest(stranger):
    form = form_on(stranger, NEW_TABLE) | {"name": "Ann"}
    lost = same_browser(stranger).post(NEW_TABLE, form)
    assert stranger.post(NEW_TABLE, form).url == lost.url
    assert (seen_as(stranger), Person.objects.count()) == ("Ann", 1)


@pytest.mark.parametrize("form_to", ["club", "event", "challenge", "new event", "name"])
def test_a_strangers_form_makes_one_guest(stranger, form_to):
    night = Night(2)
    page = {
        "club": night.club.invite_path,
        "event": night.event.invite_path,
        "challenge": f"{night.organiser.get_absolute_url()}/challenge",
        "new event": "/events/new",
        "name": "/account",
    }[form_to]
    address = "/account/name" if form_to == "name" else page
    form = form_on(stranger, page) | {"name": "Zoe"}
    assert same_browser(stranger).post(address, form).url == stranger.post(address, form).url
    assert who(stranger) == Person.objects.get(name="Zoe").pk


def test_a_lost_sign_in_still_changes_the_csrf_token(ann, stranger):
    register(ann)
    form = form_on(stranger, "/sign-in") | {"username": "ann", "password": PASSWORD}
    before = stranger.cookies["csrftoken"].value
    same_browser(stranger).post("/sign-in", form)
    stranger.post("/sign-in", form)
    assert (seen_as(stranger), stranger.cookies["csrftoken"].value == before) == ("Ann", False)


def test_other_values_another_id_or_no_id_are_no_duplicate(stranger):
    form = form_on(stranger, NEW_TABLE)
    others = [{}, {"listed": "on"}, {"form_id": "another"}, {"form_id": ""}, {"form_id": ""}]
    assert len({stranger.post(NEW_TABLE, form | other).url for other in others}) == len(others)


def test_a_refused_form_can_be_corrected(stranger):
    form = form_on(stranger, NEW_TABLE) | {"clock": "days"}
    statuses = [stranger.post(NEW_TABLE, form | {"days": days}).status_code for days in (0, 0, 3)]
    assert (statuses, Table.objects.count()) == ([422, 422, 302], 1)


def test_a_refusal_is_not_remembered(party, ann):
    form = form_on(ann, "/account") | {"name": "Anna"}
    for is_blocked, status in ((True, 403), (False, 302)):
        Person.objects.update(is_blocked=is_blocked)
        assert ann.post("/account/name", form).status_code == status


def test_another_browser_gets_no_stored_answer(party, ann, stranger):
    form = form_on(ann, NEW_TABLE)
    first = ann.post(NEW_TABLE, form)
    stranger.get("/")
    assert (stranger.post(NEW_TABLE, form).status_code, who(stranger)) == (403, None)
    stranger.cookies["csrftoken"] = ann.cookies["csrftoken"].value
    assert stranger.post(NEW_TABLE, form).url != first.url
    assert who(stranger) != party[1]


def test_a_sign_in_is_not_repeated_after_signing_out(ann, stranger):
    register(ann)
    form = form_on(stranger, "/sign-in") | {"username": "ann", "password": PASSWORD}
    stranger.post("/sign-in", form)
    stranger.post("/sign-out", form_on(stranger, "/sign-out"))
    assert (stranger.post("/sign-in", form).status_code, seen_as(stranger)) == (403, None)


def test_an_id_does_not_stand_in_for_the_csrf_token(stranger):
    form = {"form_id": form_on(stranger, NEW_TABLE)["form_id"]}
    assert stranger.post(NEW_TABLE, form).status_code == 403
    assert (Table.objects.count(), Submission.objects.count()) == (0, 0)


def test_nothing_stored_can_be_read(stranger):
    form = form_on(stranger, NEW_TABLE)
    address = stranger.post(NEW_TABLE, form).url
    stored = str(list(Submission.objects.values()))
    hidden = [address, *form.values(), *(each.value for each in stranger.cookies.values())]
    assert Submission.objects.exists()
    assert [each for each in hidden if each in stored] == []


def test_an_answer_expires_and_a_chore_clears_it(stranger, time_machine):
    form = form_on(stranger, NEW_TABLE)
    first = stranger.post(NEW_TABLE, form)
    do_chores()
    assert stranger.post(NEW_TABLE, form).url == first.url
    time_machine.move_to(timezone.now() + submissions.KEPT_FOR)
    assert stranger.post(NEW_TABLE, form).url != first.url
    time_machine.move_to(timezone.now() + submissions.KEPT_FOR)
    do_chores()
    assert not Submission.objects.exists()


def test_a_duplicate_acts_if_the_first_request_died(stranger, monkeypatch, time_machine):
    form, left_behind = form_on(stranger, NEW_TABLE), []

    def die(*_):
        left_behind.append(Submission.objects.get())
        raise RuntimeError

    monkeypatch.setattr(new, "spend_for", die)
    with pytest.raises(RuntimeError):
        stranger.post(NEW_TABLE, form)
    monkeypatch.undo()
    (claim,) = left_behind
    claim.save(force_insert=True)
    monkeypatch.setattr(submissions.time, "sleep", lambda _: time_machine.move_to(claim.expires_at))
    assert stranger.post(NEW_TABLE, form).status_code == 302
    assert Table.objects.get().created_at >= claim.expires_at


def test_a_strangers_first_line_of_chat_is_said_once(party, stranger):
    address = party.table.get_absolute_url()
    form = form_on(stranger, address) | {"action": "chat", "id": "1", "text": "Play nicely"}
    for browser in (same_browser(stranger), stranger):
        answer = browser.post(address, form, headers={"Accept": "application/json"})
        assert answer.json()["table"] == party.id
    assert stranger.get(address).text.count("Play nicely") == 1
    assert Person.objects.count() == 3

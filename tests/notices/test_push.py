"""Subscriptions, and a push service that refuses, fails and hangs."""

from datetime import UTC, datetime, time

import pytest

from icehouse.accounts.services import delete_identity
from icehouse.jobs.models import Job
from icehouse.notices.models import Notice, Preferences, Subscription
from icehouse.notices.preferences import end_of_quiet
from icehouse.notices.push import delivery
from icehouse.notices.push.hosts import allowed_origin
from tests.support.push import HANG
from tests.support.tables import Party


@pytest.fixture
def party(work, subscribe):
    party = Party()
    party.bob = subscribe(party.client(2))
    return party


@pytest.mark.parametrize("trouble", [429, 500, 503, HANG])
def test_a_passing_trouble_is_retried_within_half_a_minute(
    party, service, work, monkeypatch, trouble
):
    monkeypatch.setattr(delivery, "TIMEOUT_SECONDS", 3 if trouble == HANG else 60)
    service.answers = [trouble]
    party.play("Sa1")
    work(30)
    assert (len(service.paths), len(service.received), Job.objects.count()) == (2, 1, 0)
    assert service.signers == {party.bob.get("/account/push").json()["key"]}


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(party, service, work, status):
    service.answers = [status]
    party.play("Sa1")
    work()
    assert (Subscription.objects.count(), Job.objects.count(), len(service.paths)) == (0, 0, 1)


@pytest.mark.parametrize("status", [307, 403])
def test_a_refusal_is_given_up_and_no_redirect_followed(party, service, work, caplog, status):
    service.answers = [status]
    party.play("Sa1")
    work(600)
    job = Job.objects.get(due_at=None)
    assert (job.failure, len(service.paths)) == (f"The push service answered {status}.", 1)
    assert "secret-endpoint" not in f"{job.arguments}{caplog.text}"


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-a.notify.windows.com/w/?token=a%2b", True),
        ("https://updates.push.services.mozilla.com:443/wpush/v2/a", True),
        ("https://push.example.org/a", True),
        ("http://127.0.0.1:9000/a", True),
        ("http://push.example.org/a", False),
        ("http://127.0.0.1:9001/a", False),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\@fcm.googleapis.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\n", False),
    ],
)
def test_which_hosts_are_allowed(settings, endpoint, is_allowed):
    settings.PUSH_HOSTS = ["push.example.org", "http://127.0.0.1:9000/"]
    assert bool(allowed_origin(endpoint)) is is_allowed


@pytest.mark.parametrize(
    "change",
    [
        {"endpoint": "https://example.org/a"},
        {"endpoint": 1},
        {"keys": None},
        {"keys": {"auth": ""}},
    ],
)
def test_a_bad_subscription_is_refused_with_the_reason(party, service, change):
    subscription, script = service.subscription() | change, {"Accept": "application/json"}
    answer = party.bob.put("/account/push", subscription, "application/json", headers=script)
    assert (answer.status_code, bool(answer.json()["error"])) == (422, True)


def test_signing_out_ends_that_browsers_subscription_alone(party, service, subscribe, work):
    subscribe(party.client(2)).post("/sign-out")
    party.play("Sa1")
    work()
    assert service.paths == ["/secret-endpoint-0"]


def test_a_new_password_ends_the_other_browsers_subscriptions(party, service, work):
    party.people[2].set_password("another one")
    party.people[2].save()
    party.play("Sa1")
    work()
    assert (service.paths, Subscription.objects.count()) == ([], 0)


def test_deleting_an_identity_deletes_all_that_reaches_it(party, work):
    party.bob.post("/account/notices", {"time_zone": "UTC"})
    party.play("Sa1")
    delete_identity(party.people[2])
    assert [
        model.objects.filter(person=party[2]).count()
        for model in (Subscription, Preferences, Notice)
    ] == [0, 0, 0]


def test_a_kind_that_is_not_wanted_is_not_pushed(party, service, work):
    party.bob.post("/account/notices", {"time_zone": "UTC", "wanted": ["push:result"]})
    party.play("Sa1")
    work()
    party.play("1:leave")
    work()
    assert [push["body"] for push in service.received] == ["Bob wins · Resignation."]


def test_quiet_hours_hold_a_push_until_they_end_in_my_own_zone(party, service, work, time_machine):
    time_machine.move_to(datetime.now(UTC).replace(hour=14, minute=0, second=0))
    night = {"time_zone": "Asia/Tokyo", "quiet_from": "22:00", "quiet_until": "07:00"}
    party.bob.post("/account/notices", night | {"wanted": ["push:move"]})
    party.play("Sa1")
    work(8 * 3600 - 60)
    assert service.received == []
    work(120)
    assert len(service.received) == 1


@pytest.mark.parametrize(("hour", "ends"), [(8, None), (9, 17), (16, 17), (17, None)])
def test_quiet_hours_within_one_day(hour, ends):
    preferences = Preferences(quiet_from=time(9), quiet_until=time(17))
    end = end_of_quiet(preferences, datetime(2027, 1, 1, hour, tzinfo=UTC))
    assert end == (ends and datetime(2027, 1, 1, ends, tzinfo=UTC))


def test_half_of_the_quiet_hours_is_refused(party):
    answer = party.bob.post("/account/notices", {"time_zone": "UTC", "quiet_from": "22:00"})
    assert answer.status_code == 422
    assert "both a start and an end" in answer.text

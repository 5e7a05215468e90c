import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from threading import Barrier

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.test import RequestFactory

from icehouse.guards import counters, limits
from icehouse.lib.refusals import OverLimit
from icehouse.people.models import Person

LIMIT = limits.Limit("test", "3 per 10 minutes", "Too many.")


def uses_left(limit, key, most=10):
    for used in range(most):
        try:
            limit.spend(key)
        except OverLimit:
            return used
    return most


def test_each_key_has_its_own_allowance(rate_limits):
    assert [uses_left(LIMIT, key) for key in ("one", "two", "one")] == [3, 3, 0]


def test_the_refusal_says_when_to_come_back(rate_limits):
    with time_machine.travel(time.time(), tick=False) as clock:
        uses_left(LIMIT, "one")
        clock.shift(90)
        with pytest.raises(OverLimit, match=r"^Too many\. Try again in 9 minutes\.$"):
            LIMIT.spend("one")
        clock.shift(509.5)
        with pytest.raises(OverLimit, match=r"Try again in 1 second\.$"):
            LIMIT.spend("one")
        clock.shift(1)
        assert uses_left(LIMIT, "one") == 3


def test_setting_the_clock_back_does_not_lengthen_the_wait(rate_limits):
    with time_machine.travel(time.time(), tick=False) as clock:
        uses_left(LIMIT, "one")
        clock.shift(-3600)
        assert uses_left(LIMIT, "one") == 3


@pytest.mark.parametrize("store", ["memory", "redis"])
def test_a_crowd_at_one_instant_gets_exactly_the_allowance(rate_limits, settings, request, store):
    if store == "redis":
        settings.REDIS_URL = request.getfixturevalue("redis").url
        settings.REDIS_TIMEOUTS = {}
    together, keys = Barrier(12), range(100)

    def rush(key):
        together.wait()
        return uses_left(LIMIT, key)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(12) as crowd:
            allowed = {sum(crowd.map(rush, [key] * 12)) for key in keys}
    finally:
        sys.setswitchinterval(usual)
    assert allowed == {3}


def test_a_limit_for_each_process_leaves_redis_alone(rate_limits, settings, redis):
    settings.REDIS_URL = redis.url
    assert uses_left(replace(LIMIT, per_process=True), "one") == 3
    assert uses_left(LIMIT, "one") == 3


def test_limits_can_be_switched_off(settings):
    settings.RATE_LIMITS = False
    assert uses_left(LIMIT, "one") == 10


def visit(person=None, browser=None, address="192.0.2.1", **fields):
    request = RequestFactory().post("/", fields, REMOTE_ADDR=address, CSRF_COOKIE=browser)
    request.user = Person(pk=person) if person else AnonymousUser()
    return request


def passed(spend, requests):
    count = 0
    for request in requests:
        with suppress(OverLimit):
            spend(request)
            count += 1
    return count


@pytest.fixture
def one_instant(rate_limits):
    with time_machine.travel(time.time(), tick=False):
        yield


@pytest.mark.parametrize("known_by", ["person", "browser"])
@pytest.mark.parametrize(
    ("name", "each"), [("NEW_TABLES", 20), ("BOT_GAMES", 15), ("SIGN_INS", 8), ("STUDIES", 20)]
)
def test_thirty_pupils_pass_although_one_more_floods(one_instant, name, each, known_by):
    spend = getattr(limits, name).spend_for
    assert each < passed(spend, [visit(**{known_by: 31})] * 1100) <= 200
    pupils = [visit(**{known_by: number}) for number in range(1, 31)]
    assert passed(spend, pupils * each) == 30 * each


@pytest.mark.parametrize("name", ["NEW_TABLES", "BOT_GAMES", "SIGN_INS", "STUDIES"])
def test_being_someone_new_each_time_meets_the_limit_of_the_network(one_instant, name):
    spend = getattr(limits, name).spend_for
    assert passed(spend, [visit(person=number) for number in range(1, 1100)]) <= 1000
    with pytest.raises(OverLimit, match="your network"):
        spend(visit())
    assert passed(spend, [visit(address="192.0.2.2")]) == 1


def test_guesses_at_one_account_count_together_and_lock_nobody_else_out(one_instant):
    spellings = ["ann", " Ann ", "\uff21NN"] * 10
    guesses = [visit(browser=number, username=name) for number, name in enumerate(spellings)]
    assert passed(limits.spend_guess, guesses) == 20
    others = [visit(username="bob"), visit(username="ann", address="192.0.2.2")]
    assert passed(limits.spend_guess, others) == 2


@pytest.mark.parametrize(("name", "each"), [("NEW_GUESTS", 15), ("SOCKET_OPENS", 60)])
def test_a_classroom_behind_one_address_has_room_but_a_flood_has_not(one_instant, name, each):
    assert 30 * each <= uses_left(getattr(limits, name), "192.0.2.1", most=4000) < 4000


def test_processes_share_their_counts_through_redis(rate_limits, settings, redis):
    settings.REDIS_URL = redis.url
    LIMIT.spend("one")
    counters.forget()
    assert uses_left(LIMIT, "one") == 2


def test_limits_hold_while_redis_is_down(rate_limits, settings, redis, caplog):
    settings.REDIS_URL = redis.url
    LIMIT.spend("one")
    redis.kill()
    assert uses_left(LIMIT, "two") == 3
    assert caplog.text.count("counted in memory") == 1  # It did not ask Redis each time.

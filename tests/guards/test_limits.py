import time

import pytest
import time_machine

from icehouse.guards import counters, limits
from icehouse.lib.refusals import OverLimit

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


def test_a_quick_limit_starts_afresh_each_window(rate_limits, monkeypatch):
    limit = limits.QuickLimit(3, 10, "Too fast.")
    assert [uses_left(limit, key) for key in (1, 2, 1)] == [3, 3, 0]
    later = time.monotonic() + 10
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert uses_left(limit, 1) == 3


def test_limits_can_be_switched_off(settings):
    settings.RATE_LIMITS = False
    assert uses_left(LIMIT, "one") == uses_left(limits.QuickLimit(3, 10, "Too fast."), 1) == 10


@pytest.mark.parametrize(
    "name", ["NEW_TABLES", "BOT_GAMES", "NEW_GUESTS", "SIGN_INS", "STUDIES", "SOCKET_OPENS"]
)
def test_a_classroom_behind_one_address_has_room_but_a_flood_has_not(rate_limits, name):
    assert 60 <= uses_left(getattr(limits, name), "192.0.2.1", most=2000) < 2000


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

"""Where the limits are counted: in Redis if there is one, and in memory while it is down."""

import logging
import time
from functools import cache

from django.conf import settings
from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

_RETRY_SECONDS = 10

logger = logging.getLogger(__name__)


class _Counters:
    def __init__(self, redis_url: str) -> None:
        self._memory = FixedWindowRateLimiter(MemoryStorage())
        self._redis = None
        self._retry_at = 0.0
        if redis_url:
            from redis import ConnectionPool

            storage = RedisStorage(
                "redis://",
                connection_pool=ConnectionPool.from_url(redis_url, **settings.REDIS_TIMEOUTS),
                key_prefix="icehouse-limits",
                wrap_exceptions=True,
            )
            self._redis = FixedWindowRateLimiter(storage)

    def hit(self, rate: RateLimitItem, *key: str) -> float:
        if self._redis and time.monotonic() >= self._retry_at:
            try:
                return _hit(self._redis, rate, *key)
            except StorageError as error:
                cause = error.storage_error
                logger.warning("Limits are counted in memory until Redis is back: %s", cause)
                self._retry_at = time.monotonic() + _RETRY_SECONDS
        return _hit(self._memory, rate, *key)


_counters = cache(_Counters)


def hit(rate: RateLimitItem, *key: str) -> float:
    """Count one use. Returns the seconds to wait if it is one too many, and otherwise 0."""
    return _counters(settings.REDIS_URL).hit(rate, *key)


def forget() -> None:
    """Drop what this process has counted in memory."""
    _counters.cache_clear()


def _hit(limiter: FixedWindowRateLimiter, rate: RateLimitItem, *key: str) -> float:
    if limiter.hit(rate, *key):
        return 0
    return max(limiter.get_window_stats(rate, *key).reset_time - time.time(), 0.1)

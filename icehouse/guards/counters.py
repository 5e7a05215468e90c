"""Where the limits are counted: in Redis if there is one, and in memory while it is down."""

import logging
import threading
import time
from functools import cache

from django.conf import settings
from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

_RETRY_SECONDS = 10

logger = logging.getLogger(__name__)

_memory = FixedWindowRateLimiter(MemoryStorage())
_memory_lock = threading.Lock()  # By itself, that storage loses counts between threads.
_retry_redis_at: dict[str, float] = {}


def hit_everywhere(rate: RateLimitItem, *key: str) -> float:
    """Count one use for the whole site. Returns the seconds to wait, or 0 if it is allowed."""
    url = settings.REDIS_URL
    if url and time.monotonic() >= _retry_redis_at.get(url, 0):
        try:
            return _hit(_redis(url), rate, *key)
        except StorageError as error:
            cause = error.storage_error
            logger.warning("Limits are counted in memory until Redis is back: %s", cause)
            _retry_redis_at[url] = time.monotonic() + _RETRY_SECONDS
    return hit_here(rate, *key)


def hit_here(rate: RateLimitItem, *key: str) -> float:
    """The same for this process alone, so it never waits for Redis."""
    with _memory_lock:
        return _hit(_memory, rate, *key)


def forget() -> None:
    """Drop what this process has counted in memory."""
    _memory.storage.reset()


@cache
def _redis(url: str) -> FixedWindowRateLimiter:
    from redis import ConnectionPool

    pool = ConnectionPool.from_url(url, **settings.REDIS_TIMEOUTS)
    return FixedWindowRateLimiter(
        RedisStorage(
            "redis://", connection_pool=pool, key_prefix="icehouse-limits", wrap_exceptions=True
        )
    )


def _hit(limiter: FixedWindowRateLimiter, rate: RateLimitItem, *key: str) -> float:
    if limiter.hit(rate, *key):
        return 0
    wait = limiter.get_window_stats(rate, *key).reset_time - time.time()
    if wait > rate.get_expiry() + 1:  # The system's clock was set back since the window opened.
        limiter.clear(rate, *key)
        return _hit(limiter, rate, *key)
    return max(wait, 0.1)

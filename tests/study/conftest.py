import pytest

from icehouse.lib.bot_pool import bot_pool


@pytest.fixture
def real_thinkers():
    """The pool of bot processes, stopped after the test."""
    yield bot_pool
    bot_pool.stop()

import pytest

from icehouse.lib.bot_pool import bot_pool


@pytest.fixture(autouse=True, scope="module")
def _stop_the_bots():
    yield
    bot_pool.stop()

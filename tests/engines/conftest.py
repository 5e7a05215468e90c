import pytest

from tests.engines import engines
from tests.engines.player import Player


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit], ids=lambda e: e.__name__)
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1100, 800)
        yield driver


@pytest.fixture
def player(driver, server):
    """A new visitor. An error in the scripts of their table's page fails the test."""
    player = Player(driver)
    yield player
    errors = player.run("return window.errors ?? []")
    # A table left open without cookies would fetch a new token, and spoil the next visitor's form.
    driver.get(f"{server.url}/healthz")
    driver.delete_all_cookies()
    assert not errors

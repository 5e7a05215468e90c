"""Fixtures that any test may use."""

import gc
import os
from contextlib import closing
from unittest.mock import patch

import pytest
from django.utils import translation
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from playwright.sync_api import expect

from icehouse.guards import counters
from tests.support import browsers, sweeps
from tests.support.servers import Server
from tests.support.services import Postgres, Redis

#: These check what is shown or sent, and make no kind of query that other tests do not.
_ALIKE_ON_ANY_DATABASE = (
    "tests/api/test_schema.py",
    "tests/api/test_secrecy.py",
    "tests/clubs/test_swiss_events.py",
    "tests/languages/",
    "tests/notices/test_mail_server.py",
    "tests/notices/test_push_service.py",
    "tests/notices/test_secrecy.py",
    "tests/pages/",
    "tests/puzzles/test_goals.py",
    "tests/secrecy/",
    "tests/staff/test_secrecy.py",
    "tests/staff/test_timeline.py",
    "tests/study/test_analysis.py",
    "tests/study/test_lessons.py",
    "tests/study/test_open_weapons.py",
    "tests/study/test_replay.py",
    "tests/tables/test_pages.py",
    "tests/tables/test_secrecy.py",
)
#: Started first, so that no worker is left alone with one of them at the end.
_SLOWEST = (
    "tests/cluster/test_faults.py",
    "tests/install/",
    "tests/engines/",
    "tests/cluster/",
    "tests/browser/",
    "tests/releases/",
    "tests/hosting/",
)


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="run long sweeps whole")


def pytest_configure(config):
    sweeps.is_exhaustive = config.getoption("exhaustive")
    gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now lasts the whole run, and need not be searched for garbage.


@pytest.fixture(scope="session")
def server():
    """One real site for the whole run, with its own database and no rate limits."""
    with Server() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    """A shared PostgreSQL. `new_database()` gives a test its own database."""
    with Postgres(durable=False) as postgres:
        yield postgres


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture(scope="session", autouse=True)
def _same_examples_everywhere():
    """Even when seeded, Hypothesis mixes in the constants of whichever modules are imported."""
    with patch.object(providers, "_get_local_constants", return_value=Constants()):
        yield


@pytest.fixture(autouse=True)
def _english_afterwards():
    """A request by the test client leaves its language active."""
    yield
    translation.deactivate()


@pytest.fixture
def rate_limits(settings):
    """Turn the limits on within the tests' own process, with nothing spent."""
    settings.RATE_LIMITS = True
    counters.forget()


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=20_000)
    with closing(browsers.Chromium(light=True)) as chromium:
        yield chromium


@pytest.fixture
def browser(chromium):
    with chromium.borrowed() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Opens a page as a new visitor. An unexpected error in its console fails the test."""
    pages = browsers.Pages(browser)
    yield pages
    errors = pages.close()
    assert not errors, "The browser's console showed errors:\n" + "\n".join(errors)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    server = getattr(item, "funcargs", {}).get("server")
    if report.failed and server:
        report.sections.append(("The end of the server's log", server.log[-4000:]))
    return _no_skip_under_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skip_under_ci((yield))


def _no_skip_under_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Under CI a skip is a failure. {report.longrepr[2]}"
    return report


def pytest_itemcollected(item):
    """Mark the tests that use the ORM, so that CI can run them again on PostgreSQL."""
    if item.nodeid.startswith(_ALIKE_ON_ANY_DATABASE):
        return
    if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}:
        item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    yield
    config.hook.pytest_deselected(items=[item for item in items if sweeps.is_left_out(item)])
    items[:] = [item for item in items if not sweeps.is_left_out(item)]
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in _SLOWEST])

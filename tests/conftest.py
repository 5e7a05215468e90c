"""Fixtures that any test may use."""

import gc
import os
import re
from contextlib import closing
from functools import partial
from unittest.mock import patch

import pytest
from django.utils import translation
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from playwright.sync_api import expect

from icehouse.guards import counters
from icehouse.people.guests import new_guest
from tests.support import browsers, jobs, lag, sweeps
from tests.support.mail import MailServer
from tests.support.servers import Server
from tests.support.services import Postgres, Redis

#: What can differ on PostgreSQL: locks and races, migrations, constraints, raw SQL and indexes,
#: searches, stored bytes and JSON, and the text that a column refuses.
_DIFFER_BY_DATABASE = re.compile(
    r"tests/(announcements/|belongings/|jobs/|worker/|lib/test_rows|live/test_command_queue"
    r"|\w+/test_(races|upgrade|bad_input|ratings|starting|packing|presence|moves|seating)\.py"
    r"|accounts/test_(bringing_games|credentials|name|stale_requests|submit_once)"
    r"|admissions/test_(links|expelling)"
    r"|clubs/test_(chat_modes|clubs|cups|events|organising|seasons|timetable)"
    r"|lobby/test_lobby|notices/test_(causes|reminders|waiting)"
    r"|cases/|\w+/test_annulling|plans/|puzzles/test_progress|rivals/test_pages"
    r"|\w+/test_studies|study/test_(commentary|featuring|importing|ladder|together)"
    r"|staff/test_(chat|clearing_out|exports|list|overview|people)"
    r"|tables/test_(challenges|chat|chat_modes|deadlines|held|people))"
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
    parser.addoption("--lag", choices=lag.KINDS, help="make these reach Chromium's pages late")


def pytest_configure(config):
    sweeps.is_exhaustive = config.getoption("exhaustive")
    gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now lasts the whole run, so the collector may skip it.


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
def ann(db):
    return new_guest("Ann")


@pytest.fixture
def bob(db):
    return new_guest("Bob")


@pytest.fixture
def work(transactional_db, time_machine):
    return partial(jobs.work, time_machine)


@pytest.fixture
def smtp(settings):
    with MailServer() as smtp:
        smtp.use_in(settings)
        yield smtp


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
def new_page(browser, pytestconfig):
    """Opens a page as a new visitor. An unexpected error in its console fails the test."""
    pages = browsers.Pages(browser, pytestconfig.getoption("lag"))
    yield pages
    errors = pages.close()
    assert not errors, "The browser's console showed errors:\n" + "\n".join(errors)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    server = getattr(item, "funcargs", {}).get("server")
    if report.failed and server and server.folder.exists():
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
    """Mark the tests that CI runs again on PostgreSQL. Under `--exhaustive`, that is all."""
    if not (sweeps.is_exhaustive or _DIFFER_BY_DATABASE.match(item.nodeid)):
        return
    if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}:
        item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    yield
    config.hook.pytest_deselected(items=[item for item in items if sweeps.is_left_out(item)])
    items[:] = [item for item in items if not sweeps.is_left_out(item)]
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in _SLOWEST])

import pytest

from icehouse.thinkers import thinkers


@pytest.fixture
def real_thinkers():
    """The pool of bot processes, stopped after the test."""
    yield thinkers
    thinkers.stop()

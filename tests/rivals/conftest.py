import pytest

from icehouse.people.guests import new_guest


@pytest.fixture
def ann(db):
    return new_guest("Ann")


@pytest.fixture
def bob(db):
    return new_guest("Bob")

import pytest

from tests.support.tables import Party


@pytest.fixture
def party(db):
    return Party().play("Sa1 Sb2")


@pytest.fixture
def ann(party):
    """The browser of a guest who is in the middle of a game."""
    return party.client(1)

import pytest

from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from tests.accounts.visits import PASSWORD
from tests.belongings.doors import browser_of


@pytest.fixture
def account(db):
    return Person.objects.create_user("ann", password=PASSWORD, name="Annabel")


@pytest.fixture
def guest(db):
    return new_guest("Gil")


@pytest.fixture
def visitor(guest):
    """The guest's browser."""
    return browser_of(guest)

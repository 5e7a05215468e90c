import pytest

from tests.staff.admins import signed_in, staff


@pytest.fixture
def boss(db):
    """A client signed in as a superuser."""
    return signed_in(staff("boss", is_superuser=True))


@pytest.fixture
def reviewer(db):
    return signed_in(staff("reviewer", group="Reviewers"))

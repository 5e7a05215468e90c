import pytest

from tests.staff.admins import signed_in, staff


@pytest.fixture
def admin(db):
    return staff("boss", is_superuser=True)


@pytest.fixture
def boss(admin):
    return signed_in(admin)

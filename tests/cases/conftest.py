from functools import partial

import pytest

from icehouse.people.guests import new_guest
from tests.staff.admins import signed_in, staff
from tests.support import jobs


@pytest.fixture
def admin(db):
    return staff("boss", is_superuser=True)


@pytest.fixture
def boss(admin):
    return signed_in(admin)


@pytest.fixture
def ann(db):
    return new_guest("Ann")


@pytest.fixture
def bob(db):
    return new_guest("Bob")


@pytest.fixture
def work(transactional_db, time_machine):
    return partial(jobs.work, time_machine)

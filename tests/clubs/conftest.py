from functools import partial

import pytest

from tests.support import jobs


@pytest.fixture
def work(transactional_db, time_machine):
    return partial(jobs.work, time_machine)

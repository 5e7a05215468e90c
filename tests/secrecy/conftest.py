from datetime import UTC, datetime

import pytest
import time_machine


@pytest.fixture
def one_instant():
    """So that twins are played at the same time of day, with the same clocks."""
    with time_machine.travel(datetime(2030, 5, 4, tzinfo=UTC), tick=False):
        yield

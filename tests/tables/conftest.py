import pytest
import time_machine
from django.utils import timezone

from icehouse.tables.services import timers


@pytest.fixture
def wait():
    """Freezes time. Calling it lets seconds pass, after which the worker takes a look."""
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:

        def wait(seconds, *, worker=True):
            traveller.shift(seconds)
            for table_id in timers.due_tables(10) if worker else ():
                timers.wake(table_id)

        yield wait

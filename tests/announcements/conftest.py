import pytest

from tests.staff.admins import signed_in, staff


@pytest.fixture
def announce(db):
    """Presses a button of the admin's page, and gives the answer. Its `client` is the admin's."""

    def press(action, **fields):
        usual = {"time_zone": "UTC", "minutes": 60, "reason": "An upgrade"}
        return press.client.post("/admin/announcements/", {"action": action, **usual, **fields})

    press.client = signed_in(staff("boss", is_superuser=True))
    return press

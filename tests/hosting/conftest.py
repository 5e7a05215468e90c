import pytest

from tests.support.servers import Server


@pytest.fixture(scope="session")
def new_probe():
    """Makes a real server whose routes are those of `probe_site`."""
    return lambda **variables: Server(
        "--no-worker", DJANGO_SETTINGS_MODULE="tests.hosting.probe_site", **variables
    )

import httpx
import pytest


@pytest.fixture
def http(server):
    """A client of the real server's API."""
    with httpx.Client(base_url=f"{server.url}/api/v1/", timeout=30) as client:
        yield client

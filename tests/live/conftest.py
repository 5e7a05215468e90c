import pytest

from tests.support.tabs import tabs


@pytest.fixture
async def new_tab():
    async with tabs() as open_tab:
        yield open_tab

"""Every change is announced to every panel that shows it, with no reconnection to hide a gap."""

import asyncio
import json
import re
from contextlib import suppress

import pytest
from channels.db import database_sync_to_async as db
from django.test import Client

from tests.staff.admins import signed_in, staff
from tests.support.evening import Evening
from tests.support.sweeps import if_exhaustive
from tests.support.tabs import PATIENCE, draw, panels_of, updated

pytestmark = pytest.mark.django_db(transaction=True)
_COUNTDOWNS = r'<time-left.*?</time-left>|"left": \[.*?]'


class Visitor:
    def __init__(self, client=None):
        self.client = client or Client()
        self.get = self.client.get

    def post(self, path, **fields):
        answer = self.client.post(path, fields)
        assert answer.status_code == 302, f"{path} {fields}"
        return answer


class OpenPage:
    @classmethod
    async def open(cls, new_tab, visitor, path):
        self, page = cls(), await db(visitor.get)(path)
        self.person_id, self.shown = page.wsgi_request.user.pk, {}
        self.names = panels_of(page.text)
        self.tab = await (await new_tab(visitor.client)).follow(*self.names)
        return self

    async def stale_parts(self):
        while not self.tab.output_queue.empty():
            for name, news in (await self.tab.receive_json_from()).get("panels", {}).items():
                self.shown[name] = updated(self.shown.get(name, {}), news)
        fresh = await db(lambda: {name: draw(name, self.person_id) for name in self.names})()
        return [
            (name, key)
            for name, content in fresh.items()
            for key, value in content.items()
            if _timeless(value) != _timeless(self.shown.get(name, {}).get(key))
        ]


def _timeless(value):
    return re.sub(_COUNTDOWNS, "", json.dumps(value))


@pytest.mark.parametrize("seed", [0, *if_exhaustive(*range(1, 10))])
async def test_after_each_change_an_open_panel_equals_a_fresh_one(new_tab, seed):
    admin = await db(lambda: Visitor(signed_in(staff("boss", is_superuser=True))))()
    evening = await db(Evening)(Visitor, admin, seed)
    pages = [await OpenPage.open(new_tab, *each) for each in evening.pages()]
    for what, change in evening.changes():
        await db(change)()
        for page in pages:
            stale = None
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    while stale := await page.stale_parts():
                        await asyncio.sleep(0.1)
            assert stale == [], f"after {what}"

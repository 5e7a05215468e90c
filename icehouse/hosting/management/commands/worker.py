"""`icehouse worker`: clocks and bots in a process of their own."""

import asyncio
import signal
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand

from icehouse.hosting import checks, startup
from icehouse.worker import loop


class Command(BaseCommand):
    help = "Run the clocks and the bots, beside servers started with --no-worker. Needs Redis."

    def handle(self, **_: Any) -> None:
        if not settings.REDIS_URL:
            raise ImproperlyConfigured(
                "A separate worker needs REDIS_URL to reach the players. "
                "Without Redis, `icehouse serve` runs the worker itself."
            )
        startup.prepare_database(migrate=False)
        if trouble := checks.redis_trouble():
            self.stderr.write(trouble)
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(self._run())

    async def _run(self) -> None:
        work = asyncio.create_task(loop.run())
        signal.signal(signal.SIGTERM, lambda *_: work.get_loop().call_soon_threadsafe(work.cancel))
        self.stdout.write("The worker is running.")
        self.stdout.flush()
        await work

"""`icehouse worker`: clocks and bots in a process of their own."""

import asyncio
import signal
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand

from icehouse.hosting import automatic_backups, checks, garbage, startup
from icehouse.worker import loop

_TOUCH_SECONDS = 5


class Command(BaseCommand):
    help = "Run the clocks and the bots, beside servers started with --no-worker. Needs Redis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--touch", type=Path, metavar="FILE", help="touch it while alive, for a health check"
        )

    def handle(self, *, touch: Path | None, **_: Any) -> None:
        if not settings.REDIS_URL:
            raise ImproperlyConfigured(
                "A separate worker needs REDIS_URL to reach the players. "
                "Without Redis, `icehouse serve` runs the worker itself."
            )
        startup.prepare_database(migrate=False)
        startup.bound_waits()
        if trouble := checks.redis_trouble():
            self.stderr.write(trouble)
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(self._run(touch))

    async def _run(self, touch: Path | None) -> None:
        work = asyncio.gather(garbage.collect(), loop.run())
        signal.signal(signal.SIGTERM, lambda *_: work.get_loop().call_soon_threadsafe(work.cancel))
        automatic_backups.start()
        if touch:
            _keep_touching(touch)
        self.stdout.write("The worker is running.")
        self.stdout.flush()
        await work


def _keep_touching(file: Path) -> None:
    file.touch()
    asyncio.get_running_loop().call_later(_TOUCH_SECONDS, _keep_touching, file)

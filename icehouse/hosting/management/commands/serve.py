"""`icehouse serve`: the whole site in one process."""

import asyncio
import logging
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.urls import reverse
from django.utils.module_loading import import_string

from games.bots import is_compiled
from icehouse.admissions.selectors import is_open_by_accident
from icehouse.hosting import addresses, automatic_backups, checks, garbage, startup
from icehouse.hosting.server import Server
from icehouse.hosting.static import with_static_files
from icehouse.lib.site_address import Reach, reach
from icehouse.live.hub import hub
from icehouse.tables.services import typed_names
from icehouse.worker import loop

logger = logging.getLogger("icehouse.serve")

_COMPILED = "The bots' engine is compiled."
_NOT_COMPILED = "The bots' engine runs as plain Python: install with a C compiler to speed it up."
_REOPENED = (
    "This site was by invitation, and is now open to anyone. "
    "Set ICEHOUSE_ACCESS to invited, or to open if you mean that."
)


class Command(BaseCommand):
    help = "Set up what is missing, migrate, and run the whole site."
    requires_system_checks = []  # They open the database, so they wait until it is prepared.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets your network in (default: %(default)s)",
        )
        parser.add_argument(
            "--port",
            type=addresses.port_number,
            default=addresses.USUAL_PORT,
            help="0 picks a free one (default: %(default)s)",
        )
        parser.add_argument(
            "--no-migrate",
            dest="migrate",
            action="store_false",
            help="leave migrations to `icehouse migrate`",
        )
        parser.add_argument(
            "--no-worker",
            dest="worker",
            action="store_false",
            help="leave clocks and bots to `icehouse worker`",
        )

    def handle(self, *, host: str, port: int, migrate: bool, worker: bool, **_: Any) -> None:
        startup.prepare_database(migrate=migrate)
        typed_names.follow_setting()
        self.check()
        startup.bound_waits()
        startup.allow_many_sockets()
        for warning in checks.warnings(worker=worker):
            logger.warning(warning)
        if is_open_by_accident():
            logger.warning(_REOPENED)
        application = with_static_files(import_string(settings.ASGI_APPLICATION))
        startup.switch_threads_sooner()
        startup.share_one_heap()
        host = host or "0.0.0.0"
        Server(application, host, port, partial(self._run, host, worker)).serve()

    async def _run(self, host: str, worker: bool, port: int) -> None:
        urls = addresses.answer_at(host, port)
        hub.start()
        automatic_backups.start()
        self._announce(urls)
        try:
            await asyncio.gather(garbage.collect(), *([loop.run()] if worker else ()))
        finally:
            hub.stop()

    def _announce(self, urls: list[str]) -> None:
        lines = [f"{settings.SITE_NAME} is running at {settings.PUBLIC_URL or urls[-1]}"]
        if settings.PUBLIC_URL:
            lines.append(f"It listens at {urls[0]}")
            lines.append("If it does not open, run `icehouse doctor` with the same settings.")
        elif reach(urls[0]) is Reach.COMPUTER:
            lines.append("Only this computer can open it. To let your network in: --host 0.0.0.0")
        else:
            lines.append(f"Friends on your network can open {urls[0]}")
            lines += [f"  or, failing that, {url}" for url in urls[1:-1]]
        if not settings.PUBLIC_URL and reach(urls[0]) is not Reach.INTERNET:
            lines.append(f"For friends elsewhere, see {urls[-1]}{reverse('hosting:sharing')}")
        if settings.IS_INVITED:
            lines.append("It is by invitation. `icehouse invite` prints a link that admits people.")
        lines.append(_COMPILED if is_compiled() else _NOT_COMPILED)
        lines.append(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()

"""Times moves while a running site of many games makes its daily backup.

python -m tests.benchmarks.backup [--games N]
"""

import argparse
import asyncio
import sys
from time import sleep

from tests.benchmarks.annul import time_moves
from tests.support.programs import ROOT, wait_until
from tests.support.servers import Server

FILL = "from tests.benchmarks import history; history.fill({games})"
#: The site looks often for a missing backup, so deleting one has it make another.
EAGER = """
import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "icehouse.settings"
django.setup()
from icehouse import cli
from icehouse.hosting import automatic_backups
automatic_backups._CHECK_SECONDS = 0.2
sys.exit(cli.main())
"""
BACKUPS = 3


def main():
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("--games", type=int, default=100_000)
    server = Server(program=(sys.executable, "-c", EAGER), PYTHONPATH=ROOT).set_up()
    server.shell(FILL.format(games=options.parse_args().games))

    def backup():
        return wait_until(lambda: next(server.data_dir.glob("backups/*"), None), "a backup")

    def back_up_again():
        backup().unlink()
        backup()

    with server:
        print(f"A backup is {backup().stat().st_size / 1e6:.0f} MB.")
        backups = {f"Backup {number + 1}": back_up_again for number in range(BACKUPS)}
        asyncio.run(time_moves(server, {"Nothing": lambda: sleep(10), **backups}))


if __name__ == "__main__":
    main()

"""The `icehouse` command. Django is imported late, because two of its commands need none."""

import os
import sys
from importlib import import_module
from importlib.metadata import version

_WITHOUT_DJANGO = ("replay", "duel")

_HELP = """\
usage: icehouse COMMAND [ARGUMENTS]

Run the site
  serve            set up what is missing and run the whole site
  worker           run only the clocks and the bots, beside `serve --no-worker`
  createsuperuser  create an admin

Look after it
  verify           replay every stored game and compare the result
  backup           write a SQLite site to one file, even while it runs
  restore          fill a new site, on SQLite or PostgreSQL, from a backup

Use the rules alone
  replay           referee game records
  duel             play two bot levels against each other

Any Django management command works too: `icehouse help` lists them.
`icehouse COMMAND --help` describes one.

Settings come from the environment, and none is required:
  ICEHOUSE_URL       the public address, such as https://games.example.org
  ICEHOUSE_NAME      the name that the site shows
  ICEHOUSE_DATA_DIR  the folder for the SQLite database and the secret key
  DATABASE_URL       PostgreSQL, in place of SQLite
  REDIS_URL          Redis, to run several processes
"""


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    arguments = sys.argv[1:] if argv is None else argv
    command = arguments[0] if arguments else "--help"
    if command in ("-h", "--help"):
        print(_HELP, end="")
        return 0
    if command == "--version":
        print(f"icehouse {version('icehouse')}")
        return 0
    if command in _WITHOUT_DJANGO:
        return import_module(f"icehouse.commands.{command}").main(arguments[1:]) or 0
    return _manage(arguments)


def _manage(arguments: list[str]) -> int:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    from icehouse.hosting.checks import database_trouble

    try:
        # Django would put off a settings error until it can only show it as a traceback.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "icehouse.settings"))
        execute_from_command_line(["icehouse", *arguments])
    except (ImproperlyConfigured, DatabaseError) as error:
        if "--traceback" in arguments:
            raise
        reason = database_trouble(error) if isinstance(error, DatabaseError) else error
        print(f"icehouse: {reason}", file=sys.stderr)
        return 1
    return 0

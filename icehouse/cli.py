"""The `icehouse` command. Django is imported late, because some of its commands need none."""

import atexit
import errno
import gc
import os
import sys
from importlib import import_module
from importlib.metadata import version

_WITHOUT_DJANGO = ("replay", "duel", "mine")
_DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)

_HELP = """\
usage: icehouse COMMAND [ARGUMENTS]

Run the site
  serve            set up what is missing and run the whole site
  worker           run only the clocks and the bots, beside `serve --no-worker`
  createsuperuser  create an admin
  invite           print a link that admits people to an invited site
  resetfactor      remove the second factor of an admin who is locked out

Look after it
  doctor           try the site as a visitor would, and say how to mend what fails
  verify           replay every stored game and compare the result
  annul            have games count in no record or rating, or undo that
  rerate           recompute every rating from the logs
  backup           write a SQLite site to one file, even while it runs
  restore          fill a new site, on SQLite or PostgreSQL, from a backup
  changekey        change the secret key, or go on without one that is lost
  tidy             pack finished games and clear out what has expired, now
  deleteimports    delete the imported games older than a number of days
  testmail         send one mail to an address, to try EMAIL_URL

Use the rules alone
  replay           referee game records
  duel             play two bot levels against each other
  mine             find puzzles in games that the engine plays against itself

Any Django management command works too: `icehouse help` lists them.
`icehouse COMMAND --help` describes one.

Settings come from the environment, and none is required:
  ICEHOUSE_URL         the public address, such as https://games.example.org
  ICEHOUSE_NAME        the name that the site shows
  ICEHOUSE_DATA_DIR    the folder for the SQLite database and the secret key
  DATABASE_URL         PostgreSQL, in place of SQLite
  REDIS_URL            Redis, to run several processes
  EMAIL_URL            an SMTP server, to send mail
  ICEHOUSE_EMAIL_FROM  the sender of that mail
  ICEHOUSE_PUSH_HOSTS  push services to allow beside those of the browsers' makers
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
    # Loading the site makes many objects and no garbage. Garbage collection, as they come
    # and again at exit, would take a third of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)

    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    from icehouse.hosting import environment
    from icehouse.hosting.checks import in_one_line
    from icehouse.hosting.management.utility import Utility

    if arguments[0] == "doctor":
        environment.only_looks.set()
    try:
        # Django would put off a settings error until it can only show it as a traceback.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "icehouse.settings"))
        Utility(["icehouse", *arguments]).execute()
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        is_a_bug = isinstance(error, OSError) and error.errno not in _DISK_TROUBLE
        if is_a_bug or "--traceback" in arguments:
            raise
        print(f"icehouse: {in_one_line(error)}", file=sys.stderr)
        return 1
    return 0

"""The `icehouse` command, with a heartbeat that finds no change while a certain file exists.

Whatever a socket then hears of another process's moves has come through Redis.
"""

import os
import sys
from pathlib import Path

import django

from icehouse import cli

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "icehouse.settings"
    django.setup()

    from icehouse.live import hub

    blindfold, revisions = Path(os.environ["BLINDFOLD"]), hub.revisions
    hub.revisions = lambda table_ids: {} if blindfold.exists() else revisions(table_ids)
    sys.exit(cli.main())

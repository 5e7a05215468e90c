"""The `icehouse` command, killed as it calls the function that CRASH_AT names."""

import os
import sys
from unittest.mock import patch

import django

from icehouse import cli

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "icehouse.settings")
    django.setup()
    with patch(os.environ["CRASH_AT"], lambda *_: os._exit(9)):
        sys.exit(cli.main())

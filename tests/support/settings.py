"""The site's settings as the tests see them, whatever the developer's own environment holds."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name.startswith("ICEHOUSE_") or _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[_name]

_folder = tempfile.mkdtemp(prefix="icehouse-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.update(ICEHOUSE_DATA_DIR=_folder, ICEHOUSE_RATE_LIMITS="off")

if os.environ.get("TEST_DATABASE") == "postgresql":
    from tests.support.services import Postgres

    _postgres = Postgres(durable=False).start()
    atexit.register(_postgres.close)
    os.environ["DATABASE_URL"] = _postgres.url

from icehouse.settings import *  # noqa: E402, F403
from icehouse.settings import DATA_DIR, DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:
    # In memory, threads would share one cache and never race as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher"
]  # Real ones are slow by design.

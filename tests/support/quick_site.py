"""The site's own settings, but for passwords: real hashers are slow by design."""

from icehouse.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

"""The secrets in invite links. They are derived from the site's key, so the database holds none."""

from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

_MOST_RECALLED = 50


class Invite(NamedTuple):
    """An invite to `subject`. Its `number` rises when it is replaced."""

    salt: str
    subject: str
    number: int

    @property
    def secret(self) -> str:
        return self._signed_by(settings.SECRET_KEY)

    def matches(self, given: str) -> bool:
        """An invite that was sent before the site's key was changed still counts."""
        keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
        return given.isascii() and any(
            constant_time_compare(given, self._signed_by(key)) for key in keys
        )

    def was_replaced(self, given: str) -> bool:
        """Whether that is an earlier invite to the same subject."""
        earlier = range(max(0, self.number - _MOST_RECALLED), self.number)
        return any(self._replace(number=number).matches(given) for number in earlier)

    def _signed_by(self, key: str | bytes) -> str:
        signed = f"{self.subject}:{self.number}"
        return salted_hmac(self.salt, signed, secret=key, algorithm="sha256").hexdigest()[:24]

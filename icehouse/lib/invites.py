"""The secrets in invite links. They are derived from the site's key, so the database holds none."""

from typing import NamedTuple

from django.utils.crypto import constant_time_compare, salted_hmac


class Invite(NamedTuple):
    """An invite to `subject`. Its `number` rises when it is replaced."""

    salt: str
    subject: str
    number: int

    @property
    def secret(self) -> str:
        signed = f"{self.subject}:{self.number}"
        return salted_hmac(self.salt, signed, algorithm="sha256").hexdigest()[:24]

    def matches(self, given: str) -> bool:
        return given.isascii() and constant_time_compare(given, self.secret)

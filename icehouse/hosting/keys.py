"""Ties the database to one secret key. With any other, guests would lose their games."""

import json
from base64 import urlsafe_b64encode
from contextlib import suppress

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.models import Model
from django.utils.crypto import salted_hmac

from icehouse.hosting import environment
from icehouse.hosting.key_files import KeyFiles, read
from icehouse.hosting.models import KeyRecord
from icehouse.people.models import Person


def check() -> None:
    """Refuse a key that is not the database's. A database with no record of one then gets it."""
    key = settings.SECRET_KEY
    if not fits(key):
        raise refusal()
    if not _has_table(KeyRecord):
        return
    record, _ = KeyRecord.objects.get_or_create(pk=1, defaults={"former_keys": _encrypt(key, [])})
    if (former := _decrypt(key, record)) is None:  # A process with another key was quicker.
        raise refusal()
    settings.SECRET_KEY_FALLBACKS = former
    files().keep(key)


def fits(key: str) -> bool:
    """Whether this is the database's key. It works before the migrations, too."""
    if not key:
        return False
    if record := _record():
        return _decrypt(key, record) is not None
    # Releases before 0.3 kept no record, so their sessions are the only evidence.
    if _has_table(Session) and Session.objects.exists():
        return _signed_a_session(key)
    # Failing those, a key that was only just made cannot be that of a site in use.
    is_in_use = _has_table(Person) and Person.objects.exists()
    return not (is_in_use and key == read(files().draft))


def former_keys(key: str) -> list[str]:
    record = _record()
    return (record and _decrypt(key, record)) or []


def store(key: str, former: list[str]) -> None:
    """Make `key` the database's. A record that already says so is left as it is."""
    if not (record := _record()) or _decrypt(key, record) != former:
        KeyRecord(pk=1, former_keys=_encrypt(key, former)).save()


def files() -> KeyFiles:
    return KeyFiles(settings.DATA_DIR)


def is_from_environment() -> bool:
    return bool(environment.text("ICEHOUSE_SECRET_KEY"))


def is_cut_short() -> bool:
    """Whether the database has taken a new key that did not get as far as `secret_key`."""
    record, draft = _record(), read(files().draft)
    return bool(record and draft and not is_from_environment() and fits(draft))


def refusal() -> ImproperlyConfigured:
    if is_cut_short():
        return ImproperlyConfigured(
            "A change of the secret key was cut short. Run `icehouse changekey` to finish it."
        )
    file = files().kept
    if is_from_environment():
        trouble = (
            "ICEHOUSE_SECRET_KEY is not this database's secret key. Set it to the right one, or "
            "run `icehouse changekey` with the right one in ICEHOUSE_OLD_SECRET_KEY."
        )
    else:
        fault = "is not this database's" if file.exists() else "is missing, and this database has a"
        trouble = (
            f"{file} {fault} secret key. Put the right file back, or set ICEHOUSE_SECRET_KEY to "
            "that key."
        )
    return ImproperlyConfigured(
        f"{trouble} If it is lost for good, run `icehouse changekey --lost`."
    )


def _signed_a_session(key: str) -> bool:
    """One is enough: those releases let a site go on with a new key, and kept the old sessions."""
    signer = signing.TimestampSigner(key=key, fallback_keys=[], salt=SessionStore().key_salt)
    for data in Session.objects.values_list("session_data", flat=True):
        with suppress(signing.BadSignature):
            signer.unsign(data)
            return True
    return False


def _record() -> KeyRecord | None:
    return KeyRecord.objects.first() if _has_table(KeyRecord) else None


def _has_table(model: type[Model]) -> bool:
    return model._meta.db_table in connection.introspection.table_names()


def _encrypt(key: str, former: list[str]) -> str:
    return _cipher(key).encrypt(json.dumps(former).encode()).decode()


def _decrypt(key: str, record: KeyRecord) -> list[str] | None:
    try:
        return list(json.loads(_cipher(key).decrypt(record.former_keys)))
    except InvalidToken:
        return None


def _cipher(key: str) -> Fernet:
    derived = salted_hmac("icehouse.key-record", "", secret=key, algorithm="sha256")
    return Fernet(urlsafe_b64encode(derived.digest()))

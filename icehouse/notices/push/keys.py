"""The key by which push services know this site."""

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid, b64urlencode

from icehouse.notices.models import PushKey


def site_key() -> Vapid:
    """It is made the first time that it is wanted."""
    if not (stored := PushKey.objects.first()):
        stored, _created = PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})
    key = Vapid.from_pem(stored.pem.encode())
    key.conf = {"no-strict": True}  # Its own check refuses a site's address if that has a port.
    return key


def public_key() -> str:
    """As a browser's `applicationServerKey`."""
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return str(b64urlencode(point))


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())

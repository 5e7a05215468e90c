"""The key by which push services know this site, and the tokens that it signs."""

import time

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db import transaction
from py_vapid import Vapid, b64urlencode

from icehouse.notices.models import PushKey

#: Apple asks for a new token at most once an hour, and none may be good for over a day.
_REUSED_SECONDS = 6 * 60 * 60
_GOOD_SECONDS = 12 * 60 * 60


def public_key() -> str:
    """As a browser's `applicationServerKey`."""
    key = Vapid.from_pem(_stored().pem.encode()).public_key
    return str(b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def authorization(origin: str, contact: str) -> str:
    """The header that tells the push service at `origin` who is asking."""
    audience = f"{origin} {contact}"
    if token := _reusable(stored := _stored()).get(audience):
        return token[1]
    with transaction.atomic():
        stored = PushKey.objects.select_for_update().get(pk=stored.pk)
        tokens, now = _reusable(stored), int(time.time())
        if audience not in tokens:
            key = Vapid.from_pem(stored.pem.encode())
            key.conf = {"no-strict": True}  # Its own check refuses a site's address with a port.
            signed = key.sign({"aud": origin, "sub": contact, "exp": now + _GOOD_SECONDS})
            tokens[audience] = now, signed["Authorization"]
            PushKey.objects.filter(pk=stored.pk).update(tokens=tokens)
    return tokens[audience][1]


def _reusable(stored: PushKey) -> dict[str, tuple[int, str]]:
    now = time.time()  # Another host's clock may be a little ahead.
    return {
        key: token for key, token in stored.tokens.items() if abs(now - token[0]) < _REUSED_SECONDS
    }


def _stored() -> PushKey:
    """It is made the first time that it is wanted."""
    if not (stored := PushKey.objects.first()):
        stored, _created = PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})
    return stored


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())

"""Taking and dropping a browser's subscription."""

from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from icehouse.guards.limits import Limit
from icehouse.lib.refusals import Invalid
from icehouse.lib.site_address import site_url
from icehouse.notices.models import Subscription
from icehouse.notices.preferences import set_language
from icehouse.notices.push.hosts import allowed_origin
from icehouse.people import credentials
from icehouse.people.models import CredentialKind, Person

#: A further one replaces the oldest.
MOST_FOR_A_PERSON = 10
_LONGEST_ENDPOINT = 2048
_AUTH_BYTES = 16
_SUBSCRIBING = Limit(
    "subscriptions", "60 per 10 minutes", gettext_noop("You are changing your notices too often.")
)


def subscribe(request: HttpRequest, person: Person, data: Any, token: str | None = None) -> None:
    """`data` is a browser's `PushSubscription` as JSON. Raises `Invalid`."""
    _SUBSCRIBING.spend(person.pk)
    endpoint, keys = _read(data)
    # A request that bears a token is no browser's sign-in, whatever cookies came with it.
    fields = {
        "person": person,
        "session_id": None if token else request.session.session_key,
        "auth_hash": credentials.fingerprint(token) if token else person.get_session_auth_hash(),
        "keys": keys,
        "site": site_url(request),
    }
    with transaction.atomic():
        Subscription.objects.update_or_create(endpoint=endpoint, defaults=fields)
        oldest = person.subscriptions.order_by("-pk").values_list("pk")[MOST_FOR_A_PERSON:]
        Subscription.objects.filter(pk__in=[pk for (pk,) in oldest]).delete()
        set_language(person.pk, get_language() or "")


def unsubscribe(person: Person, endpoint: object) -> None:
    if isinstance(endpoint, str) and endpoint.isascii() and endpoint.isprintable():
        person.subscriptions.filter(endpoint=endpoint).delete()


def valid_subscriptions(person: Person) -> list[Subscription]:
    """Those that have lapsed are dropped."""
    token = credentials.held_by(person, CredentialKind.PERSONAL_TOKEN).values("pk")
    good = Q(auth_hash=person.get_session_auth_hash()) | Q(auth_hash__in=token)
    person.subscriptions.filter(~good if person.is_active else Q()).delete()
    return list(person.subscriptions.all())


def _read(data: Any) -> tuple[str, dict[str, str]]:
    try:
        endpoint = data["endpoint"]
        point, auth = (urlsafe_base64_decode(data["keys"][name]) for name in ("p256dh", "auth"))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        is_whole = len(auth) == _AUTH_BYTES and len(point) == 65 and isinstance(endpoint, str)
    except (AttributeError, LookupError, TypeError, ValueError):
        is_whole = False
    if not is_whole:
        raise Invalid(_("A subscription needs an “endpoint”, and “keys” as a browser gives them."))
    if len(endpoint) > _LONGEST_ENDPOINT or not allowed_origin(endpoint):
        raise Invalid(_("This site does not send to that browser’s push service."))
    return endpoint, {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(auth)}

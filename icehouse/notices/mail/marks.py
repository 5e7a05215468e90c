"""The mark in a link to a table. It says who was mailed, and admits nobody: mail is forwarded."""

from django.core import signing

from icehouse.notices.models import Address


def mark(address: Address, table_id: str) -> str:
    return _signer(table_id).sign(str(address.pk))


def address_marked(token: str, table_id: str) -> Address | None:
    try:
        address_id = _signer(table_id).unsign(token)
    except signing.BadSignature:
        return None
    found = Address.objects.filter(pk=address_id, is_verified=True, person__is_active=True)
    return found.select_related("person").first()


def _signer(table_id: str) -> signing.Signer:
    return signing.Signer(salt=f"icehouse.mark:{table_id}")

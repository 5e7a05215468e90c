"""The links in mail. Only a POST acts, because mail scanners open every link."""

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from icehouse.guards.access import ungated
from icehouse.lib.refusals import Missing
from icehouse.notices.mail.addresses import address_behind, confirm_address
from icehouse.notices.mail.digests import UNSUBSCRIBE_SALT
from icehouse.notices.models import Address, Way
from icehouse.notices.preferences import mute, wants_mail


@ungated
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    address = address_behind(token)
    if request.method == "POST":
        confirm_address(address)
        address = address_behind(token)
    context = {"address": address, "wants_mail": wants_mail(address.person_id)}
    return render(request, "notices/confirm.html", context)


@ungated
@csrf_exempt  # A mail program posts here for its own button, and the link is proof enough.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        address_id = signing.Signer(salt=UNSUBSCRIBE_SALT).unsign(token)
    except signing.BadSignature:
        raise Missing(_("This link is not whole. Copy all of it from the mail.")) from None
    address = Address.objects.filter(pk=address_id).first()
    if address and request.method == "POST":
        mute(address.person_id, Way.MAIL)
    is_done = not (address and wants_mail(address.person_id))
    return render(request, "notices/unsubscribe.html", {"is_done": is_done})

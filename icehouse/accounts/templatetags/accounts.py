"""What any page may need to say about its visitor."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse

from icehouse.accounts import claims
from icehouse.people import sessions

register = template.Library()


@register.simple_tag(takes_context=True)
def sign_in_offer(context: template.Context) -> str:
    """What a merge has left for this browser to do: to sign in too, or to answer a question."""
    request: Any = context.get("request")
    # An error's page may be drawn with no request, or before the visitor is known.
    if not hasattr(request, "user"):
        return ""
    if sessions.was_merged(request):
        return render_to_string("accounts/offer.html", request=request)
    if claims.are_waiting(request) and request.path != reverse("accounts:claim"):
        return render_to_string("accounts/claims_waiting.html", request=request)
    return ""

"""What any page may need to say about its visitor."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from icehouse.accounts import claims
from icehouse.accounts.partings import partings_of
from icehouse.people import sign_outs

register = template.Library()


@register.simple_tag(takes_context=True)
def sign_in_offer(context: template.Context) -> str:
    """Why this browser is signed out, or the place to say so. Also what a merge has left to ask."""
    request: Any = context.get("request")
    # An error's page may be drawn with no request, or before the visitor is known.
    if not hasattr(request, "user"):
        return ""
    if not request.user.is_authenticated:
        if not (reason := signed_out(request)):
            return ""
        told = {"reason": reason, "next": request.path if request.method == "GET" else ""}
        return render_to_string("accounts/offer.html", told, request)
    html = render_to_string(
        "accounts/watch_sign_in.html", {"table_shown": context.get("table_shown", "")}
    )
    if claims.are_waiting(request) and request.path != reverse("accounts:claim"):
        html += render_to_string("accounts/claims_waiting.html", request=request)
    return html


@register.filter
def signed_out(request: HttpRequest) -> sign_outs.Reason | None:
    if not hasattr(request, "user") or request.user.is_authenticated:
        return None
    return sign_outs.reason_for(request.session, request.COOKIES)


@register.inclusion_tag("accounts/partings.html")
def partings(person_id: int | None, *place: str) -> dict[str, Any]:
    key = ",".join(place)
    return {"person_id": person_id, "place": key, "partings": partings_of(person_id, key)}

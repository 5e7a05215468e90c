"""What any page may need to say about its visitor."""

from typing import Any

from django import template
from django.template.loader import render_to_string

from icehouse.people import sessions

register = template.Library()


@register.simple_tag(takes_context=True)
def sign_in_offer(context: template.Context) -> str:
    """Shown to the browser of a guest whose games have gone to an account."""
    request: Any = context.get("request")
    # An error's page may be drawn with no request, or before the visitor is known.
    if not hasattr(request, "user") or not sessions.was_merged(request):
        return ""
    return render_to_string("accounts/offer.html", request=request)

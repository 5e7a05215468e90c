"""What an invite's card says on an invited site."""

from django import template
from django.conf import settings

from icehouse.admissions import members_invites

register = template.Library()


@register.inclusion_tag("admissions/members_only.html")
def members_only() -> dict[str, bool]:
    return {"is_so": settings.IS_INVITED and not members_invites.do_admit()}

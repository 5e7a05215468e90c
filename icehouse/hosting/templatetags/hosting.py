"""What any page may ask about a link that it shows."""

from django import template

from icehouse.lib.site_address import reach

register = template.Library()
register.filter(reach)

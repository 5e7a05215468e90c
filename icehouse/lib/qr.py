"""QR codes, for carrying a link to a phone."""

import segno
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _


def qr_svg(text: str) -> SafeString:
    """An inline SVG that fills its container. It is dark on light in either theme, to scan."""
    code = segno.make_qr(text, error="m")
    return mark_safe(
        code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code of the link"))
    )

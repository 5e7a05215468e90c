"""What every game forgives in a typed move."""

import re

_DASH = re.compile(r"[\u058a\u05be\u2010-\u2015\u2212\u2e3a\u2e3b\ufe58\ufe63\uff0d]")


def tidy(text: str) -> str:
    """Typed text in lower case, with plain dashes and no spaces."""
    return _DASH.sub("-", "".join(text.lower().split()))

"""Template tags that fetch a module's imports with it, and not one level after another."""

import posixpath
import re
from functools import cache
from itertools import chain
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

# Biome gives every import this one form, and a test fails on any that is missed.
_IMPORT = re.compile(r'^(?:import|export)\s(?:[^";]*\sfrom\s)?"(\.[^"]+)";', re.MULTILINE)

register = template.Library()


@register.simple_tag
def script(name: str) -> SafeString:
    """Run a module."""
    return format_html('<script type="module" src="{}"></script>{}', static(name), _imports(name))


@cache
def _imports(name: str) -> SafeString:
    """Fetch all that a module imports."""
    return _links('rel="modulepreload"', module_graph(name)[1:])


@register.simple_tag
@cache
def next_page(*names: str) -> SafeString:
    """Fetch the styles and modules of the next page, in this order. Safari has no `prefetch`."""
    styles = [name for name in names if name.endswith(".css")]
    graphs = (module_graph(name) for name in names if name not in styles)
    modules = list(dict.fromkeys(chain.from_iterable(graphs)))
    # Styles for no medium hold nothing up, but would be fetched after everything else.
    return _links('rel="stylesheet" media="not all" fetchpriority="high"', styles) + _links(
        'rel="modulepreload" fetchpriority="low"', modules
    )


def module_graph(first: str) -> list[str]:
    """This module, and then all that it imports."""
    found = [first]
    for name in found:
        source = Path(str(finders.find(name))).read_text("utf-8")
        for relative in _IMPORT.findall(source):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if path not in found:
                found.append(path)
    return found


def _links(attributes: str, names: list[str]) -> SafeString:
    return format_html_join("", f'<link {attributes} href="{{}}">', ([static(n)] for n in names))

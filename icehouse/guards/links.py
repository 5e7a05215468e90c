"""Opens a link that was pasted with a piece of its sentence stuck on the end."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

_STUCK = "/.,;:!?)]}>'\"*`…»”’ \xa0"
FOR_PROGRAMS = re.compile(r"/api/(?!\w+/docs)")
#: A search or another address may well end in a dot or a slash.
_FREE_TEXT = ("q=", "next=")


class StuckLinkMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method not in ("GET", "HEAD") or FOR_PROGRAMS.match(request.path):
            return None
        asked = request.path, request.META.get("QUERY_STRING", "")
        path, query = _tidy_path(asked[0]), _tidy_query(asked[1])
        if (path, query) == asked or not _is_page(path):
            return None
        return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))


def _tidy_path(path: str) -> str:
    bare = path.rstrip(_STUCK)
    if bare == path:
        return path
    return bare if _is_page(bare) else f"{bare}/"


def _tidy_query(query: str) -> str:
    return query if query.rpartition("&")[2].startswith(_FREE_TEXT) else query.rstrip("/.,)")


def _is_page(path: str) -> bool:
    """The routes that catch whatever is left over have no name."""
    match = is_valid_path(path)
    return bool(match and match.url_name)

from django.urls import URLPattern, path, re_path

from icehouse.api import errors, reference
from icehouse.api.routes import api

_routes = [
    URLPattern(route.pattern, errors.guarded(route.callback), name=route.name)
    for route in api.urls[0]
    if isinstance(route, URLPattern) and route.name != "api-root"
]

app_name = "api"
urlpatterns = [
    path("", errors.guarded(reference.root), name="root"),
    path("docs", errors.guarded(reference.page), name="docs"),
    path("openapi.json", errors.guarded(reference.openapi), name="schema"),
    *_routes,
    re_path("", errors.nowhere),
]

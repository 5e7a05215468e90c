"""Where each part of the site lives."""

from functools import partial

from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from icehouse.guards.access import is_posted, ungated_if

handler500 = "icehouse.guards.views.server_error"

urlpatterns = [
    path("", include("icehouse.pages.urls")),
    path("", include("icehouse.cases.urls")),  # Its addresses look like a table's invite.
    path("", include("icehouse.tables.urls")),
    path("", include("icehouse.lobby.urls")),
    path("", include("icehouse.accounts.urls")),
    path("", include("icehouse.study.urls")),
    path("", include("icehouse.puzzles.urls")),
    path("", include("icehouse.notices.urls")),
    path("", include("icehouse.rivals.urls")),
    path("", include("icehouse.clubs.urls")),
    path("", include("icehouse.admissions.urls")),
    path("", include("icehouse.announcements.urls")),
    path("", include("icehouse.hosting.urls")),
    path("api/v1/", include("icehouse.api.urls")),
    path("admin/", admin.site.urls),
    path("i18n/setlang/", ungated_if(is_posted)(partial(set_language)), name="set_language"),
]

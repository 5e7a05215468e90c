"""The admin's pages that hang from no model's list."""

from functools import partial

from django.contrib import admin
from django.urls import path

from icehouse.staff import admission, announcing, annulling, cases, history, queue, rosters
from icehouse.staff.access import View, is_owner, may_moderate, may_review, only

_READING: list[tuple[str, View, str]] = [
    ("cases/", queue.queue, "cases"),
    ("cases/<int:case_id>/", cases.case_page, "case"),
    ("acts/", history.acts_page, "acts"),
]
_ACTING: list[tuple[str, View, str]] = [
    ("annul/", partial(annulling.annul, annulled=True), "annul"),
    ("restore/", partial(annulling.annul, annulled=False), "restore"),
    ("annul/person/<int:person_id>/", annulling.choose_period, "annul_period"),
    ("announcements/", announcing.announcements_page, "announcements"),
    ("admission/", admission.admission, "admission"),
    ("admission/links/<slug:link_id>/", admission.link_page, "admission_link"),
    ("admission/links/<slug:link_id>/revoke/", admission.revoke, "admission_revoke"),
    ("admission/people/<slug:among>/", rosters.roster, "roster"),
]
_OWNING: list[tuple[str, View, str]] = [
    ("admission/members/", admission.choose_members_invites, "members_invites"),
]

urlpatterns = [
    path(route, admin.site.admin_view(only(allowed, view)), name=name)
    for allowed, pages in ((may_review, _READING), (may_moderate, _ACTING), (is_owner, _OWNING))
    for route, view, name in pages
]

"""The second factor's addresses, under the admin's."""

from django.contrib import admin
from django.urls import path

from icehouse.staff.access import only
from icehouse.staff.factor import entering, managing

_inside = admin.site.admin_view
_decide = _inside(only(lambda person: person.is_superuser, managing.set_requirement))

urlpatterns = [
    # These two are for staff whom the admin does not yet admit, so they guard themselves.
    path("factor/code/", entering.give_code, name="factor_code"),
    path("factor/set-up/", entering.set_up, name="factor_set_up"),
    path("factor/", _inside(managing.overview), name="factor"),
    path("factor/recovery/", _inside(managing.recovery), name="factor_recovery"),
    path("factor/off/", _inside(managing.turn_off), name="factor_off"),
    path("factor/require/", _decide, {"is_required": True}, name="factor_require"),
    path("factor/waive/", _decide, {"is_required": False}, name="factor_waive"),
]

"""What Django's admin holds, and how one signs in to it."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.utils.translation import gettext_lazy as _

from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.people.models import Person
from icehouse.staff.accounts import AccountAdmin
from icehouse.staff.listing import TableAdmin
from icehouse.tables.models import Table


class _SignInForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        limits.SIGN_INS.spend(client_address(self.request))
        return super().clean()


admin.site.login_form = _SignInForm
admin.site.site_header = admin.site.site_title = settings.SITE_NAME
admin.site.index_title = _("Administration")
admin.site.enable_nav_sidebar = False  # The board and the timeline need the width.
admin.site.register(Table, TableAdmin)
admin.site.register(Person, AccountAdmin)

"""What Django's admin holds."""

from django.contrib import admin
from django_otp.plugins.otp_totp.models import TOTPDevice

from icehouse.clubs.models import Club
from icehouse.jobs.models import Job
from icehouse.people.models import Person
from icehouse.staff.clubs import ClubAdmin
from icehouse.staff.jobs import JobAdmin
from icehouse.staff.listing import TableAdmin
from icehouse.staff.people import PersonAdmin
from icehouse.staff.studies import StudyAdmin
from icehouse.study.models import Study
from icehouse.tables.models import Table

admin.site.register(Table, TableAdmin)
admin.site.register(Person, PersonAdmin)
admin.site.register(Job, JobAdmin)
admin.site.register(Club, ClubAdmin)
admin.site.register(Study, StudyAdmin)
admin.site.unregister(TOTPDevice)  # Its pages would show everyone's key.

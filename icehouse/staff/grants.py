"""The forms that grant and withdraw access to the admin.

Nobody's password can be set here: an admin who could sign in as an opponent would see that
opponent's sealed move.
"""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from icehouse.people.models import Person

if TYPE_CHECKING:
    _ModelForm = forms.ModelForm[Person]
    _CreationForm = UserCreationForm[Person]
else:
    _ModelForm = forms.ModelForm
    _CreationForm = UserCreationForm

FIELDS = ["is_staff", "groups", "is_superuser"]
HELP = {
    "is_staff": _("Lets this person sign in to the admin. Their groups decide what they see."),
    "groups": _("Reviewers can read, verify and export tables, but cannot moderate."),
    "is_superuser": _("Lets this person moderate, and decide who else has access."),
}


class NewAccountForm(_CreationForm):
    class Meta:
        model = Person
        fields = ["username"]


class AccessForm(_ModelForm):
    def clean(self) -> dict[str, Any]:
        super().clean()
        ticked = self.cleaned_data
        if not (ticked.get("is_staff") and ticked.get("is_superuser")):
            # Locked until the save, or two superusers could untick each other at once.
            owners = Person.objects.filter(is_active=True, is_staff=True, is_superuser=True)
            if list(owners.select_for_update().order_by("pk")) == [self.instance]:
                raise forms.ValidationError(
                    _("The site would have no superuser left. Make someone else one first.")
                )
        return ticked

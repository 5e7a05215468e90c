"""The forms that ask for a code."""

import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from icehouse.accounts.forms import ProofForm


class _CodeField(forms.CharField):
    widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})

    def to_python(self, value: Any) -> str:
        """Apps show a code in groups, and a copy of it may hold spaces that cannot be seen."""
        return re.sub(r"\W", "", unicodedata.normalize("NFKC", super().to_python(value) or ""))


class CodeForm(forms.Form):
    code = _CodeField(
        label=_("Code"), help_text=_("From your authenticator app, or one of your recovery codes.")
    )
    code.widget.attrs["autofocus"] = True


class SetUpForm(ProofForm):
    code = _CodeField(label=_("Code"), help_text=_("The six digits that the app now shows."))
    field_order = ["code", "password"]

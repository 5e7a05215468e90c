"""The forms of the account pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UsernameField,
)
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils.translation import gettext_lazy as _

from icehouse.lib.refusals import Invalid
from icehouse.people.models import NAME_LENGTH, Person
from icehouse.people.names import allowed_name, are_restricted, clean_name

if TYPE_CHECKING:
    _SetPasswordForm = SetPasswordForm[Person]
else:
    _SetPasswordForm = SetPasswordForm

USERNAME_LENGTH = 30

_WRONG_PASSWORD = _("That is not your password.")


def _password(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


@contextmanager
def _as_mistake() -> Iterator[None]:
    try:
        yield
    except Invalid as refusal:
        raise forms.ValidationError(str(refusal)) from None


class _Form(forms.Form):
    def full_clean(self) -> None:
        """Focus goes to the first mistake, which on a phone may be far down the page."""
        super().full_clean()
        if wrong := [name for name in self.fields if name in self.errors]:
            self.fields[wrong[0]].widget.attrs["autofocus"] = True


class NameForm(_Form):
    name = forms.CharField(
        label=_("Your name"),
        help_text=_("Other players and spectators see it, in all your games."),
        max_length=NAME_LENGTH,
    )

    def __init__(self, person: Person | None, data: Any = None) -> None:
        super().__init__(data, initial={"name": person.name if person else ""})
        self._person = person
        if are_restricted():
            self.fields["name"].help_text = _(
                "Everyone here goes by a name that the site suggests, or that an admin gives."
            )

    def clean_name(self) -> str:
        with _as_mistake():
            return allowed_name(self.cleaned_data["name"], self._person)


class NewPasswordForm(_Form, _SetPasswordForm):
    """Django's form, in the site's words."""

    error_messages = {
        "password_mismatch": _("The two passwords differ."),
        "password_incorrect": _WRONG_PASSWORD,
    }
    new_password1 = _password(
        _("New password"),
        "new-password",
        help_text=_("At least 8 characters."),
    )
    new_password2 = _password(_("New password again"), "new-password")

    def validate_password_for_user(self, user: Person, password_field_name: str = "") -> None:
        """A weak password is faulted where it is first typed."""
        super().validate_password_for_user(user, "new_password1")


class CredentialsForm(NewPasswordForm):
    """A guest's first username and password."""

    field_order = ["username"]
    username = UsernameField(
        label=_("Username"),
        help_text=_("Only for signing in: other players never see it."),
        max_length=USERNAME_LENGTH,
        validators=[UnicodeUsernameValidator()],
    )

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        with _as_mistake():
            clean_name(username)  # Some letters are invisible.
        reserved = username.lower().startswith(("guest-", "deleted-"))
        if reserved or Person.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(_("That username is taken."))
        return username


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    old_password = _password(_("Current password"), "current-password")


class ProofForm(_Form):
    """Asks for the password, of someone who has one."""

    password = _password(_("Current password"), "current-password")

    def __init__(self, person: Person, data: Any = None) -> None:
        super().__init__(data)
        self._person = person
        if person.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self._person.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_WRONG_PASSWORD)


class AddressForm(_Form):
    email = forms.EmailField(
        label=_("Email address"), widget=forms.EmailInput({"autocomplete": "email"})
    )


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That username and password don’t match."),
    }

    def clean_username(self) -> str:
        """Letter case does not matter, since no two usernames differ by it alone."""
        typed: str = self.cleaned_data["username"]
        known = list(Person.objects.filter(username__iexact=typed)[:2])
        return known[0].username if len(known) == 1 else typed

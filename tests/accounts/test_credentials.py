"""What holds for every kind of credential."""

from datetime import timedelta

import pytest
from django.utils import timezone

from icehouse.accounts import services
from icehouse.jobs.chores import do_chores
from icehouse.people import credentials
from icehouse.people.guests import new_guest
from icehouse.people.models import Credential, CredentialKind
from tests.accounts.visits import PASSWORD


@pytest.fixture
def guest(db):
    return new_guest("Gil")


@pytest.fixture
def secrets(guest):
    return {kind: credentials.issue(kind, guest) for kind in CredentialKind}


def working(secrets):
    return {kind for kind, secret in secrets.items() if credentials.find(kind, secret)}


def test_a_secret_counts_only_as_its_own_kind(secrets):
    for kind, secret in secrets.items():
        assert working(dict.fromkeys(CredentialKind, secret)) == {kind}


def test_replacing_one_leaves_the_other_kinds(guest, secrets):
    credentials.replace(CredentialKind.DEVICE_LINK, guest)
    assert working(secrets) == set(CredentialKind) - {CredentialKind.DEVICE_LINK}


def test_a_new_password_ends_them_all(guest, secrets):
    services.set_password(guest, "gil", PASSWORD)
    assert working(secrets) == set()


def test_a_deletion_erases_them_all(guest, secrets):
    services.delete_identity(guest)
    assert not Credential.objects.exists()


def test_a_merge_ends_them_all_and_keeps_the_personal_token_to_be_claimed(guest, secrets):
    services.merge(guest, new_guest("Heir"))
    assert (working(secrets), Credential.objects.get().kind) == (
        set(),
        CredentialKind.PERSONAL_TOKEN,
    )


def test_a_chore_clears_out_only_those_that_have_expired(secrets, time_machine):
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    do_chores()
    assert working(secrets) == set(CredentialKind) - {CredentialKind.SIGN_IN_LINK}
    assert Credential.objects.count() == len(CredentialKind) - 1

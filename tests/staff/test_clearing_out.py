from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from icehouse.jobs import kinds
from icehouse.study.models import SavedGame
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_expired_sessions_are_cleared_out():
    party = Party()
    expired, kept = (party.client(seat).session.session_key for seat in (1, 2))
    Session.objects.filter(pk=expired).update(expire_date=timezone.now() - timedelta(seconds=1))
    run("tidy")
    assert [session.pk for session in Session.objects.all()] == [kept]


def test_imports_go_only_when_the_owner_says_so():
    for age in (400, 10):
        SavedGame.objects.create(pk=str(age), record="")
        SavedGame.objects.filter(pk=str(age)).update(created_at=timezone.now() - timedelta(age))
    run("tidy")
    assert "would be deleted: 1." in run("deleteimports", "365", "--dry-run")
    with pytest.raises(CommandError, match="from 0 to"):
        run("deleteimports", "-1")
    assert SavedGame.objects.count() == 2
    assert "deleted: 1." in run("deleteimports", "365")
    assert [saved.pk for saved in SavedGame.objects.all()] == ["10"]


def test_tidy_does_the_rest_when_a_chore_fails_and_says_so(monkeypatch):
    Party().client(1)
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    monkeypatch.setattr(kinds, "chores", [lambda: 1 / 0, *kinds.chores])
    with pytest.raises(ExceptionGroup) as failed:
        run("tidy")
    assert failed.group_contains(ZeroDivisionError, match="At the chore")
    assert not Session.objects.exists()

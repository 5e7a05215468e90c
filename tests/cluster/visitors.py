"""Runs inside a site, to make those who will send it bad input."""

import json

from django.contrib.sessions.backends.db import SessionStore

from icehouse.people.keys import fingerprint, new_secret
from icehouse.tables.services import chat, endings, seating
from tests.support.tables import Party


def print_visitors(count):
    print(json.dumps([_visitor() for _ in range(count)]))


def _visitor():
    """An admin with a token and a game at each stage, so that every route lets them in."""
    playing = Party().play("Sa1 Sb2")
    person, token = playing.people[1], new_secret()
    person.is_staff = person.is_superuser = True
    person.token_hash = fingerprint(token)
    person.save()
    chat.speak(playing.id, playing.people[2], "hello")
    waiting, finished = Party(present=1), Party(present=1)
    seating.join(finished.id, person, finished.table.invite)
    finished.people[2] = person
    endings.resign(finished.play("Sa1 Sb2 Sc3").id, person.pk)
    session = SessionStore()
    session.update(
        {
            "_auth_user_id": str(person.pk),
            "_auth_user_backend": "django.contrib.auth.backends.ModelBackend",
            "_auth_user_hash": person.get_session_auth_hash(),
        }
    )
    session.create()
    return {
        "session": session.session_key,
        "token": token,
        "opponent": playing[2],
        "playing": playing.id,
        "finished": finished.id,
        "waiting": waiting.id,
        "invite": waiting.table.invite,
    }

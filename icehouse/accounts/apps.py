"""Connects accounts to the packages below, as Django starts."""

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "icehouse.accounts"

    def ready(self) -> None:
        from django.contrib.sessions.backends.db import SessionStore

        from icehouse.accounts import resets, seat_links
        from icehouse.belongings.erasing import job as erasing
        from icehouse.jobs import kinds
        from icehouse.notices.mail import letters
        from icehouse.people import credentials, submissions

        letters.register(resets.LETTER)
        letters.register(seat_links.LETTER)
        kinds.register(erasing.FINISH)
        kinds.chores.append(erasing.schedule)
        kinds.chores.append(SessionStore.clear_expired)
        kinds.chores.append(credentials.clear_expired)
        kinds.chores.append(submissions.clear_expired)

"""`icehouse resetfactor`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from icehouse.lib.database import check_migrated
from icehouse.people.models import Person
from icehouse.staff.factor import services


class Command(BaseCommand):
    help = "Remove an admin's second factor and recovery codes, so that they can get back in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", help="the name that they sign in with")

    def handle(self, *, username: str, **_: Any) -> None:
        check_migrated()
        person = Person.objects.filter(username=Person.normalize_username(username)).first()
        if person is None:
            raise CommandError(f"Nobody has the username {username!r}.")
        if not services.reset(person):
            self.stdout.write(f"{username} has no second factor, so nothing was changed.")
            return
        self.stdout.write(f"The second factor of {username} is removed.")
        if services.is_required():
            self.stdout.write("One is required, so the admin will have them set up another.")

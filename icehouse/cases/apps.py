"""Connects cases to the packages below, as Django starts."""

from django.apps import AppConfig


class CasesConfig(AppConfig):
    name = "icehouse.cases"

    def ready(self) -> None:
        from icehouse.cases import digests
        from icehouse.jobs import kinds
        from icehouse.notices.mail import letters

        letters.register(digests.DIGEST)
        kinds.chores.append(digests.send_due)

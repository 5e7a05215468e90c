"""Connects notices to the packages below, as Django starts."""

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "icehouse.notices"

    def ready(self) -> None:
        from icehouse.jobs import kinds
        from icehouse.notices import lifecycle
        from icehouse.notices.mail import addresses, digests, letters
        from icehouse.notices.push import delivery

        for kind in (delivery.GATHER, delivery.SEND, digests.DIGEST, letters.SEND):
            kinds.register(kind)
        kinds.chores += [lifecycle.prune, letters.prune]
        letters.register(addresses.CONFIRMATION)

"""Connects notices to the packages below, as Django starts."""

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "icehouse.notices"

    def ready(self) -> None:
        from icehouse.jobs import kinds
        from icehouse.lib import slots
        from icehouse.notices import lifecycle
        from icehouse.notices.mail import addresses, digests, letters
        from icehouse.notices.push import delivery
        from icehouse.notices.views import fillers

        for kind in (delivery.GATHER, delivery.SEND, digests.DIGEST, letters.SEND):
            kinds.register(kind)
        kinds.chores += [lifecycle.prune, letters.prune]
        letters.register(addresses.CONFIRMATION)
        slots.fill("head", fillers.head)
        slots.fill("nav", fillers.count)
        slots.fill("call", fillers.call)
        slots.fill("account", fillers.account)
        slots.fill("waiting", fillers.push_offer)
        slots.fill("table", fillers.push_offer)

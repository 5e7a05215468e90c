"""The form that challenges people."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games import Game
from icehouse.lib.refusals import Invalid
from icehouse.people.models import Person
from icehouse.tables.clock import DAY, SECOND, Clock
from icehouse.tables.forms import TableForm
from icehouse.tables.models import Table
from icehouse.tables.presenters import labels
from icehouse.tables.services.opening import Plan


class ChallengeForm(TableForm):
    """A table's form, whose seats are for `person` and any of the `others` who are ticked."""

    def __init__(
        self, game: Game[Any], person: Person, others: Sequence[Person], *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(game, *args, **kwargs)
        self.person, self.others = person, others if max(game.seat_counts) > 2 else ()
        choices = [(other.public_id, other.name) for other in self.others]
        self.fields["also"] = forms.MultipleChoiceField(choices=choices, required=False)

    def terms(self) -> list[str]:
        """What a form that has been filled in comes to, as its table would put it."""
        if not self.is_valid():
            return []
        plan = self.plan
        table = Table(
            game=self.game.key,
            stored_position=plan.start.dump(),
            stored_clock=plan.clock and Clock.set(plan.clock, plan.start.seats),
            rated=plan.rated,
            listed=plan.listed,
            match_games=plan.match_games,
            match_by=plan.match_by,
        )
        return terms_of(table)

    def _plan(self, data: dict[str, Any]) -> Plan:
        people = [self.person, *Person.objects.filter(public_id__in=data["also"]).order_by("pk")]
        if len(people) >= (most := max(self.game.seat_counts)):
            raise Invalid(_("This game seats %(most)d players at most.") % {"most": most})
        seats = min(count for count in self.game.seat_counts if count > len(people))
        fixed = {"seats": seats, "seat": "random", "bot": "", "one_device": False}
        fixed |= {"position": "", "opening": ""}
        return replace(super()._plan(data | fixed), challenged=people)


def terms_of(table: Table) -> list[str]:
    return [*labels.terms(table), *([_("In the lobby")] if table.listed else [])]


def settings_of(table: Table) -> dict[str, Any]:
    """What to fill the form with, for the same game again."""
    settings: dict[str, Any] = dict(table.position.options) | {
        "rated": table.rated,
        "listed": table.listed,
        "match_games": table.match_games or 1,
        "match_by": table.match_by,
    }
    if not (clock := table.clock):
        return settings
    initial, increment, per_move = clock.control
    if per_move:
        return settings | {"pace": "days", "days": initial // DAY}
    minutes, seconds = divmod(initial // SECOND, 60)
    times = {"minutes": minutes, "seconds": seconds, "increment": increment // SECOND}
    return settings | {"clock": "custom"} | times

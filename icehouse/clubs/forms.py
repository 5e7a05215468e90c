"""The one form that makes an event, and its club if there is none."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games import Game
from icehouse.clubs.models import NAME_LENGTH, Club, Format
from icehouse.clubs.services.events import Programme
from icehouse.tables.forms import TableForm
from icehouse.tables.services.opening import Plan

_TWICE = "twice"


class EventForm(TableForm):
    """`clubs` are those that the visitor organises."""

    def __init__(self, game: Game[Any], clubs: Sequence[Club], *args: Any, **kwargs: Any) -> None:
        super().__init__(game, *args, **kwargs)
        self.clubs = clubs
        shapes = [
            (Format.ROUND_ROBIN.value, _("All play all")),
            (_TWICE, _("All play all, twice")),
            (Format.SWISS.value, _("Swiss, for a crowd")),
        ]
        homes = [*((club.id, club.name) for club in clubs), ("", _("A new club"))]
        self.fields["clock"].initial = "10+5"
        self.fields |= {
            "title": forms.CharField(label=_("The event’s name"), max_length=NAME_LENGTH),
            "club": forms.ChoiceField(label=_("Club"), choices=homes, initial=homes[0][0]),
            "format": forms.ChoiceField(label=_("Format"), choices=shapes, initial=shapes[0][0]),
            "rounds": forms.IntegerField(label=_("Rounds"), min_value=1, initial=5),
            "first_move": forms.IntegerField(
                label=_("Seconds for a first move"), min_value=1, initial=120
            ),
            "plays": forms.BooleanField(label=_("I play too"), initial=True),
        }
        for field in self.fields.values():
            field.required = False

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("format") != Format.SWISS:
            self.errors.pop("rounds", None)  # Its field is out of sight, and counts for nothing.
        if data.get("pace") == "days":
            self.errors.pop("first_move", None)
            data["first_move"] = None
        super().clean()

    def programme(self) -> Programme:
        data = self.cleaned_data
        return Programme(
            data["title"] or _("Game night"),
            self.plan,
            Format.SWISS if data["format"] == Format.SWISS else Format.ROUND_ROBIN,
            data.get("rounds"),
            2 if data["format"] == _TWICE else 1,
            data["first_move"],
        )

    def _plan(self, data: dict[str, Any]) -> Plan:
        fixed = {"seats": 2, "seat": "random", "bot": "", "one_device": False, "opening": ""}
        return super()._plan(data | fixed)

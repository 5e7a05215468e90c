"""The form that sets up a table."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games import Game, Position, RulesError, records
from icehouse.lib.i18n import colour_name, words
from icehouse.lib.refusals import Invalid, Refusal
from icehouse.people.models import NAME_LENGTH
from icehouse.tables.clock import TimeControl
from icehouse.tables.presenters.labels import bot_levels, control_label
from icehouse.tables.services.opening import Plan

_PRESETS = {"3+2": (180, 2), "5+3": (300, 3), "10+5": (600, 5), "15+10": (900, 10)}
_OPENING_LENGTH = 20_000


class TableForm(forms.Form):
    """Every field has a default, so a bare POST opens a table."""

    def __init__(self, game: Game[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        self.fields = {
            "name": forms.CharField(label=_("Your name"), max_length=NAME_LENGTH),
            "seats": _radios(_("Players"), [(str(n), str(n)) for n in game.seat_counts]),
            **{
                option.key: _radios(words(option.label), [(k, words(v)) for k, v in option.values])
                for option in game.options
            },
            "seat": _radios(_("Who starts") if game.alternating else _("Your seat"), _seats(game)),
            "clock": _radios(_("Clock"), _clocks()),
            "minutes": forms.IntegerField(label=_("Minutes"), min_value=0, initial=5),
            "seconds": forms.IntegerField(label=_("Seconds"), min_value=0, initial=0),
            "increment": forms.IntegerField(
                label=_("Seconds added a move"), min_value=0, initial=3
            ),
            "days": forms.IntegerField(label=_("Days for each move"), min_value=1, initial=3),
            "listed": forms.BooleanField(label=_("List this table in the lobby")),
            "open_to_anyone": forms.BooleanField(label=_("Let anyone who finds it take a seat")),
            "bot": forms.ChoiceField(choices=bot_levels()),
            "opening": forms.CharField(max_length=_OPENING_LENGTH, widget=forms.HiddenInput),
        }
        for field in self.fields.values():
            field.required = False

    def variant_fields(self) -> list[forms.BoundField]:
        """The game's own choices. An opening has settled them already."""
        counts = ["seats"] if len(self.game.seat_counts) > 1 else []
        return [self[name] for name in (*counts, *(option.key for option in self.game.options))]

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.plan = self._plan(self.cleaned_data)
        except RulesError as error:
            self.add_error(None, words(error.reason))
        except Refusal as refusal:
            self.add_error(None, str(refusal))

    def _plan(self, data: dict[str, Any]) -> Plan:
        options = {option.key: data[option.key] for option in self.game.options if data[option.key]}
        start = Position.start(self.game, int(data["seats"]) if data["seats"] else None, **options)
        seat: Any = int(data["seat"]) if data["seat"].isdigit() else data["seat"] or "random"
        bots = {}
        if data["bot"]:
            seat = 1 if seat == "random" else seat
            bots = {number: data["bot"] for number in range(1, start.seats + 1) if number != seat}
        if isinstance(seat, int) and seat > start.seats:
            raise Invalid(_("That seat does not exist with so few players."))
        return Plan(
            start,
            seat,
            _control(data),
            listed=data["listed"],
            open_to_anyone=data["open_to_anyone"],
            bots=bots,
            opening=records.follow(start, data["opening"]).turns,
        )


def _radios(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, initial=choices[0][0])


def _seats(game: Game[Any]) -> list[tuple[str, str]]:
    if game.alternating and game.seat_counts == (2,):
        seats = [("1", _("I start")), ("2", _("They start"))]
    else:
        seats = [(str(seat), colour_name(seat)) for seat in range(1, max(game.seat_counts) + 1)]
    return [("random", _("Random")), *seats, ("none", _("I only watch"))]


def _clocks() -> list[tuple[str, str]]:
    presets = [(key, control_label(TimeControl.fischer(*times))) for key, times in _PRESETS.items()]
    return [("none", _("No clock")), *presets, ("custom", _("Custom")), ("days", _("Days a move"))]


def _control(data: dict[str, Any]) -> TimeControl | None:
    if data["clock"] == "custom":
        initial = 60 * (data["minutes"] or 0) + (data["seconds"] or 0)
        return TimeControl.fischer(initial, data["increment"] or 0)
    if data["clock"] == "days":
        return TimeControl.days(data["days"] or 0)
    return TimeControl.fischer(*_PRESETS[data["clock"]]) if data["clock"] in _PRESETS else None

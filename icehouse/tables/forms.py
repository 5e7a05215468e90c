"""The form that sets up a table."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games import Game, Option, Position, RulesError, records
from icehouse.lib.i18n import colour_name, words
from icehouse.lib.refusals import Invalid, Refusal
from icehouse.people.models import NAME_LENGTH
from icehouse.tables.clock_fields import (
    chosen_clock,
    clock_choices,
    clock_fields,
    excuse_hidden_clock_fields,
)
from icehouse.tables.models import MatchBy
from icehouse.tables.policy import LONGEST_MATCH
from icehouse.tables.presenters.labels import bot_levels
from icehouse.tables.services.opening import Plan

_OPENING_LENGTH = 20_000


class TableForm(forms.Form):
    """Every field has a default, so a bare POST opens a table."""

    def __init__(self, game: Game[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        starts = game.alternating and not self.is_set_up()
        self.fields = {
            "name": forms.CharField(label=_("Your name"), max_length=NAME_LENGTH),
            "pace": _radios(_("When do we play?"), [("now", _("Now")), ("days", _("Over days"))]),
            "seats": _radios(_("Players"), [(str(n), str(n)) for n in game.seat_counts]),
            **{option.key: _option(game, option) for option in game.options},
            "seat": _radios(_("Who starts") if starts else _("Your seat"), _seats(game, starts)),
            **clock_fields(),
            "listed": forms.BooleanField(label=_("List this table in the lobby")),
            "open_to_anyone": forms.BooleanField(label=_("Let anyone who finds it take a seat")),
            "rated": forms.BooleanField(label=_("Rated: it counts, with no takebacks")),
            "match_games": forms.IntegerField(
                label=_("Games in the match"), min_value=1, max_value=LONGEST_MATCH, initial=1
            ),
            "match_by": _radios(_("The match is decided by"), MatchBy.choices),
            "bot": forms.ChoiceField(label=_("The computer’s level"), choices=bot_levels(game)),
            "one_device": forms.BooleanField(),
            "position": forms.CharField(label=_("Position"), widget=forms.HiddenInput),
            "opening": forms.CharField(
                label=_("Moves"), max_length=_OPENING_LENGTH, widget=forms.HiddenInput
            ),
        }
        for field in self.fields.values():
            field.required = False

    def is_set_up(self) -> bool:
        """Whether the game begins at a given position, or after given moves."""
        given = self.data or self.initial
        return bool(given.get("position") or given.get("opening"))

    def variant_fields(self) -> list[forms.BoundField]:
        """The game's own choices. An opening has settled them already."""
        return [self[option.key] for option in self.game.options]

    def has_variant(self) -> bool:
        """Whether any of those is not the default."""
        return any(each.value() not in (None, each.field.initial) for each in self.variant_fields())

    def clocks_for_now(self) -> list[tuple[str, str]]:
        """Days a move are chosen by the first question."""
        return clock_choices()[:-1]

    def counts_pips(self) -> bool:
        return Position.start(self.game).scores is not None

    def clean(self) -> None:
        if self.cleaned_data.get("pace") == "days":
            self.cleaned_data["clock"] = "days"
        excuse_hidden_clock_fields(self)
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
        if data["position"]:
            start = Position.from_text(self.game, data["position"], start.seats, **options)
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
            chosen_clock(data),
            listed=data["listed"],
            open_to_anyone=data["open_to_anyone"],
            bots=bots,
            one_device=data["one_device"] and not bots,
            rated=data["rated"],
            match_games=games if (games := data["match_games"] or 1) > 1 else 0,
            match_by=MatchBy(data["match_by"] or MatchBy.GAMES),
            opening=records.follow(start, data["opening"]).turns,
        )


def _radios(label: str, choices: Sequence[tuple[str, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, initial=choices[0][0])


def _option(game: Game[Any], option: Option) -> forms.ChoiceField:
    field = _radios(words(option.label), [(key, words(label)) for key, label in option.values])
    if note := game.option_notes.get(option.key):
        field.help_text = words(note)
    return field


def _seats(game: Game[Any], starts: bool) -> list[tuple[str, str]]:
    if starts and game.seat_counts == (2,):
        seats = [("1", _("I start")), ("2", _("They start"))]
    else:
        seats = [(str(seat), colour_name(seat)) for seat in range(1, max(game.seat_counts) + 1)]
    return [("random", _("Random")), *seats, ("none", _("I only watch"))]

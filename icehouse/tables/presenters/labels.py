"""What to call a table's players, its clock and its result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games import Game, Phrase, all_games
from games.bots import ladder, level_name
from icehouse.lib.i18n import colour_name, words
from icehouse.people.models import Person
from icehouse.tables.clock import DAY, SECOND, TimeControl
from icehouse.tables.matches import match_winners
from icehouse.tables.models import Ending, MatchBy, Status, Table
from icehouse.tables.namesakes import told_apart


@dataclass(frozen=True)
class Names:
    """What a table's seats are called, in order. Call it with a seat."""

    by_seat: tuple[str, ...]

    def __call__(self, seat: int) -> str:
        return self.by_seat[seat - 1]

    def say(self, phrase: Phrase) -> str:
        """A phrase as plain text, with these names in it."""
        return words(phrase, self)


def bot_levels(game: Game[Any]) -> dict[str, str]:
    """The levels on offer to people, weakest first, and their names."""
    return {level: _("Level %(number)d") % {"number": n} for level, n in _ranks(game).items()}


def bot_name(game_key: str | None, level: str, number: int | None = None) -> str:
    """Where several bots sit at a table, each has a `number`.

    With no game, the level goes by the word that programs ask for it by.
    """
    ranks = (_ranks(game).get(level) for game in all_games() if game.key == game_key)
    rank = next(ranks, None)
    called = _("Level %(number)d") % {"number": rank} if rank else words(level_name(level))
    name = _("Computer %(number)d (%(level)s)") if number else _("Computer (%(level)s)")
    return name % {"level": called.lower(), "number": number}


@cache
def _ranks(game: Game[Any]) -> dict[str, int]:
    return {level: rank for rank, level in enumerate(ladder(game), 1)}


def person_name(person: Person | None) -> str:
    return person.name if person and person.name else _("Anonymous")


def seat_name(table: Table, number: int, *, for_programs: bool = False) -> str:
    """Who sits in a seat. A free one goes by its colour, as do all those at one device.

    Programs get a person's name as it was given, and a bot's level by its key.
    """
    if (seat := table.seating.get(number)) is None or table.one_device:
        return colour_name(number)
    if not seat.bot:
        names = {each.public_id: each.name for each in table.seating.values() if each.public_id}
        shown = {} if for_programs else told_apart(names)
        return shown.get(seat.public_id, seat.name) or _("Anonymous")
    if seat.bot_alias:
        game, level, nth = seat.bot_alias
        return bot_name(None if for_programs else game, level, nth)
    bots = [n for n, taken in table.seating.items() if taken.bot]
    game_key = None if for_programs else table.game
    return bot_name(game_key, seat.bot, bots.index(number) + 1 if len(bots) > 1 else None)


def seat_names(table: Table) -> Names:
    """A move asks several times, so a table of named people is looked at only once."""
    people = {seat.public_id: seat.name for seat in table.seating.values() if not seat.bot}
    is_plain = len(people) == table.position.seats and all(people) and all(people.values())
    if is_plain and not table.one_device:
        shown = told_apart(people)
        return Names(tuple(shown[seat.public_id] for _n, seat in sorted(table.seating.items())))
    return Names(tuple(seat_name(table, seat) for seat in range(1, table.position.seats + 1)))


def with_players(title: str, table: Table) -> str:
    players = ", ".join(seat_name(table, seat) for seat in table.seating)
    return f"{title} · {players}" if players else title


def page_title(table: Table) -> str:
    return f"{with_players(table.rules.title, table)} · {settings.SITE_NAME}"


def control_label(control: TimeControl) -> str:
    if control.per_move:
        days = control.initial // DAY
        return ngettext("%(count)d day a move", "%(count)d days a move", days) % {"count": days}
    minutes, seconds = divmod(control.initial // SECOND, 60)
    blanks = {"minutes": minutes, "seconds": minutes * 60 + seconds}
    start = (_("%(seconds)d s") if seconds else _("%(minutes)d min")) % blanks
    if not control.increment:
        return start
    added = _("%(seconds)s s") % {"seconds": f"{control.increment / SECOND:g}"}
    return f"{start} + {added}"


def minutes_text(minutes: int) -> str:
    count, rest = divmod(minutes, 60)
    hours = ngettext("%(count)d hour", "%(count)d hours", count) % {"count": count}
    more = ngettext("%(count)d minute", "%(count)d minutes", rest) % {"count": rest}
    return f"{hours} {more}" if count and rest else hours if count else more


def time_text(milliseconds: int) -> str:
    """A clock's face. `clocks.js` writes it the same way."""
    minutes, seconds = divmod(max(0, milliseconds) // SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    if milliseconds > DAY:
        return _("{days} d {hours} h").format(days=hours // 24, hours=hours % 24)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def variant(game: Game[Any], chosen: Mapping[str, str]) -> list[str]:
    """The options that are not the default, in words."""
    return [
        words(phrase)
        for option in game.options
        for value, phrase in option.values[1:]
        if chosen.get(option.key) == value
    ]


def terms(table: Table) -> list[str]:
    """What sets a table apart from the default: its variant, its clock, and what is at stake."""
    clock = control_label(table.clock.control) if table.clock else ""
    set_up = _("From a set position") if table.is_set_up else ""
    others = [set_up, clock, _("Rated") if table.rated else "", match_label(table)]
    return [*variant(table.rules, dict(table.position.options)), *filter(None, others)]


def match_label(table: Table) -> str:
    if not (count := table.match_games):
        return ""
    if table.match_by == MatchBy.PIPS:
        label = ngettext(
            "Match of %(count)d game, by pips", "Match of %(count)d games, by pips", count
        )
    else:
        label = ngettext("Match of %(count)d game", "Match of %(count)d games", count)
    return label % {"count": count}


def match_result(table: Table) -> str:
    """Who has won the match that this game ends, if it ends one."""
    if (winners := match_winners(table)) is None:
        return ""
    if not winners:
        return _("The match is drawn")
    message = ngettext("%(names)s wins the match", "%(names)s share the match", len(winners))
    return message % {"names": ", ".join(seat_name(table, seat) for seat in winners)}


def result_headline(table: Table) -> str:
    """Who won a table that has ended, and whether that still counts."""
    result = result_as_played(table)
    return _("%(result)s (annulled)") % {"result": result} if table.annulled else result


def result_as_played(table: Table) -> str:
    if table.status == Status.ABORTED:
        return _("No result")
    return winners_text(table, table.winners)


def winners_text(table: Table, winners: Sequence[int]) -> str:
    if not winners:
        return pgettext("result", "Draw")
    names = ", ".join(seat_name(table, seat) for seat in winners)
    message = ngettext("%(names)s wins", "%(names)s share the win", len(winners))
    return message % {"names": names}


def result_reason(table: Table, names: Names | None = None) -> str:
    """Why a table ended as it did. Without `names`, seats go by their colours."""
    outcome = table.position.outcome
    if outcome and table.ending not in Ending.values:
        return names.say(outcome.phrase) if names else words(outcome.phrase)
    return str(Ending(table.ending).label)

"""An event in words, and the parts of its page that a socket keeps live."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.clubs.models import EarlyEnd, Entrant, Event, Pairing, Part, Stage
from icehouse.clubs.presenters.acts import SCORES, told
from icehouse.clubs.presenters.shared import invite_to, regions, title
from icehouse.clubs.scoring import Placing
from icehouse.clubs.selectors import EXCLUDED, Field, Role, countdown_left, wall_tables
from icehouse.lib.i18n import words
from icehouse.lib.topics import profile_topic
from icehouse.live.panels import Drawing
from icehouse.people.models import Person
from icehouse.tables.models import Table
from icehouse.tables.presenters import labels


class Row(NamedTuple):
    """A line of the standings. Each cell holds the games against one opponent, or of one round."""

    placing: Placing
    entrant: Entrant
    #: Whom to link to: nobody for a bot, or for someone who has deleted their identity.
    person: Person | None
    name: str
    points: str
    cells: list[list[dict[str, Any]]]


def points_text(points: float) -> str:
    whole = str(int(points))
    return whole if points == int(points) else whole.removeprefix("0") + "½"


def entrant_names(field: Field) -> dict[int, str]:
    """Each entrant's name, by id. Bots of one level are numbered."""
    levels, names = Counter(entrant.bot for entrant in field.entrants.values()), {}
    seen: Counter[str] = Counter()
    for pk, entrant in field.entrants.items():
        seen[entrant.bot] += 1
        number = seen[entrant.bot] if levels[entrant.bot] > 1 else None
        person = field.entry_of(pk).person
        names[pk] = (
            labels.bot_name(entrant.bot, number) if entrant.bot else labels.person_name(person)
        )
    return names


def event_terms(event: Event) -> list[str]:
    chosen = dict(event.start.options)
    variant = [words(dict(each.values)[chosen[each.key]]) for each in event.start.game.options]
    shape = _("Round robin, twice round") if event.cycles == 2 else event.get_format_display()
    clock = labels.control_label(event.control) if event.control else _("No clock")
    rated = [_("Rated")] if event.rated else []
    return [
        event.start.game.title,
        *variant,
        _("Swiss") if event.is_swiss else shape,
        clock,
        *rated,
    ]


def event_status(event: Event) -> str:
    if event.status != Stage.PLAYING:
        return event.get_status_display()
    if event.is_all_at_once:
        return _("All games are being played")
    where = _("Round %(round)d of %(rounds)d") % {"round": event.round, "rounds": event.rounds}
    return " · ".join([where, _("Paused by an organiser")]) if event.is_paused else where


def shortfall(event: Event, field: Field) -> str:
    """Why an event ended early, or will unless its players change. An organiser's act is logged."""
    numbers = {"most": field.most_rounds(), "rounds": event.rounds}
    if event.early_end == EarlyEnd.NO_PAIRING:
        message = _(
            "It ended after round %(most)d of %(rounds)d, because no further round could be "
            "paired without a repeated game or a second bye."
        )
    elif event.early_end == EarlyEnd.TOO_FEW:
        message = _(
            "It ended after round %(most)d of %(rounds)d, because fewer than two players were left."
        )
    elif event.early_end == EarlyEnd.CLUB_CLOSED:
        message = _("It ended after round %(most)d of %(rounds)d, because the club was closed.")
    elif event.status != Stage.OVER and 0 < numbers["most"] < event.rounds:
        message = _(
            "Unless more players come, it ends by round %(most)d of %(rounds)d, because nobody "
            "meets the same opponent twice or has a second bye."
        )
    else:
        return ""
    return message % numbers


def draw_event(event: Event, role: Role, part: str | None, site_url: str) -> Drawing:
    """`part` is the reader's own, if they have entered. Nothing else here is one reader's alone."""
    field = Field(event)
    names, rows = entrant_names(field), _rows(event, field)
    acts = event.acts.select_related("person", "subject", "pairing").order_by("-pk")
    may_invite = role == Role.ORGANISER and event.takes_entries
    games_now = [
        {"pairing": each, "first": names[each.first_id], "second": names.get(each.second_id or 0)}
        | {"score": SCORES.get(each.scored.verdict or "")}
        for each in field.pairings
        if (each.round == event.round and not event.is_slow) or not each.verdict
    ]
    context = {
        "event": event,
        "terms": event_terms(event),
        "invite": invite_to(event, site_url) if may_invite else None,
        "status": event_status(event),
        "is_member": role >= Role.MEMBER,
        "is_organiser": role == Role.ORGANISER,
        "part": part,
        "is_excluded": part == EXCLUDED,
        "shortfall": shortfall(event, field),
        "is_playing": part == Part.PLAYING,
        "count": ngettext("%(count)d entrant", "%(count)d entrants", len(rows))
        % {"count": len(rows)},
        "rows": rows,
        "podium": [row for row in rows if row.placing.rank <= 3] if event.round else [],
        "columns": range(1, (event.round if event.is_swiss else len(rows)) + 1),
        "has_pips": event.start.scores is not None,
        "games": games_now,
        "acts": [told(act, names) for act in acts],
        "levels": labels.bot_levels(event.start.game),
    }
    left = countdown_left(event)
    content = regions("event", ["head", "invite", "state", "games", "standings", "acts"], context)
    content |= {"title": title(event), "countdown": left and round(left), "calls": _calls(event)}
    named = {entrant.person_id for entrant in field.entrants.values()}
    named.update(pk for act in acts for pk in (act.person_id, act.subject_id))
    profiles = (profile_topic(pk) for pk in named if pk)
    return Drawing(content, [event.topic, event.club.settings_topic, *profiles])


def draw_wall(event: Event) -> Drawing:
    content = regions("wall", ["head", "status"], {"event": event, "status": event_status(event)})
    content |= {"title": title(event), "tables": wall_tables(event)}
    return Drawing(content, [event.topic, event.club.settings_topic])


def _rows(event: Event, field: Field) -> list[Row]:
    names = entrant_names(field)
    place = {placing.entrant: n for n, placing in enumerate(field.standings, 1)}
    cells: defaultdict[tuple[int, int], list[dict[str, Any]]] = defaultdict(list)
    for each in field.pairings:
        for own, other in ((each.first_id, each.second_id), (each.second_id, each.first_id)):
            if own and (other or event.is_swiss):
                column = each.round if event.is_swiss else place[other or 0]
                cells[own, column].append(
                    _cell(each, own, place.get(other or 0), names.get(other or 0))
                )
    columns = range(1, (event.round if event.is_swiss else len(place)) + 1)
    return [
        Row(
            placing,
            entrant := field.entrants[placing.entrant],
            entrant.person if entrant.person and entrant.person.is_active else None,
            names[placing.entrant],
            points_text(placing.points),
            [cells[placing.entrant, column] for column in columns],
        )
        for placing in field.standings
    ]


def _cell(pairing: Pairing, own: int, place: int | None, opponent: str | None) -> dict[str, Any]:
    text = points_text(pairing.scored.points_of(own)) if pairing.verdict else "…"
    return {
        "text": text + "*" * bool(pairing.correction),
        "table_id": pairing.table_id,
        "place": place,
        "opponent": opponent,
    }


def _calls(event: Event) -> dict[str, str]:
    """By public id, the table at which each player of a live round has yet to make a move."""
    if event.is_slow:
        return {}
    running = event.pairings.filter(verdict="").values("table_id")
    return {
        seat.public_id: table.get_absolute_url()
        for table in Table.objects.filter(pk__in=running).prefetch_related("seats")
        for number, seat in table.seating.items()
        if seat.public_id and number not in table.movers
    }

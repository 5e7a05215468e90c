"""An event in words, and the parts of its page that a socket keeps live."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from icehouse.announcements.models import TOPIC as ANNOUNCEMENTS
from icehouse.announcements.selectors import current_pause
from icehouse.clubs.models import EarlyEnd, Event, Pairing, Part, Stage
from icehouse.clubs.presenters.acts import SCORES, told
from icehouse.clubs.presenters.excerpt import Excerpt
from icehouse.clubs.presenters.shared import invite_to, regions, title
from icehouse.clubs.presenters.standings import Standings
from icehouse.clubs.selectors import EXCLUDED, Field, Role, countdown_left, find_event, wall_tables
from icehouse.lib.topics import profile_topic
from icehouse.live.panels import Drawing, Reader, once
from icehouse.tables.models import Table
from icehouse.tables.namesakes import show_apart
from icehouse.tables.presenters import labels


def entrant_names(field: Field, *, for_programs: bool = False) -> dict[int, str]:
    """Each entrant's name, by id. Namesakes are numbered, in the field too, as are bots."""
    show_apart(entrant.person for entrant in field.entrants.values())
    levels, names = Counter(entrant.bot for entrant in field.entrants.values()), {}
    seen: Counter[str] = Counter()
    game = None if for_programs else field.event.game
    for pk, entrant in field.entrants.items():
        seen[entrant.bot] += 1
        number = seen[entrant.bot] if levels[entrant.bot] > 1 else None
        person = field.entry_of(pk).person
        names[pk] = (
            labels.bot_name(game, entrant.bot, number)
            if entrant.bot
            else labels.person_name(person)
        )
    return names


def event_terms(event: Event) -> list[str]:
    """The game, and what sets this event apart from one in which all play all with no clock."""
    shape = _("Swiss") if event.is_swiss else _("All play all, twice") if event.cycles == 2 else ""
    clock = labels.control_label(event.control) if event.control else ""
    others = filter(None, [shape, clock, _("Rated") if event.rated else ""])
    return [event.start.game.title, *labels.variant(event.start.game, event.options), *others]


def event_status(event: Event) -> str:
    if event.status != Stage.PLAYING:
        return event.get_status_display()
    if event.is_all_at_once:
        return _("All games are being played")
    where = _("Round %(round)d of %(rounds)d") % {"round": event.round, "rounds": event.rounds}
    if not event.round:
        where = _("Waiting for the first round")
    return (
        " · ".join([where, _("Paused until an organiser resumes it")]) if event.is_paused else where
    )


def _is_held(event: Event) -> bool:
    """Whether its next round must wait for the admin's pause to end."""
    is_due = event.status == Stage.PLAYING and event.round < event.rounds and not event.is_paused
    return is_due and not event.is_slow and current_pause() is not None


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


class Reading:
    """An event as it stands, read once for all its readers."""

    def __init__(self, event_id: str) -> None:
        self.event = event = find_event(event_id)
        field = Field(event)
        names = entrant_names(field)
        acts = event.acts.select_related("person", "subject", "pairing").order_by("-pk")
        entered = {each.person_id: each.person for each in field.entrants.values()}
        for act in acts:
            act.person = entered.get(act.person_id) or act.person
            act.subject = entered.get(act.subject_id) or act.subject
        self.standings = Standings(field, names)
        self.shortfall = shortfall(event, field)
        self.acts = [told(act, names) for act in acts]
        self.questions = [_question(each, names) for each in field.pairings if each.is_in_question]
        self.calls, self.is_held = _calls(event), _is_held(event)
        named = {entrant.person_id for entrant in field.entrants.values()}
        named.update(pk for act in acts for pk in (act.person_id, act.subject_id))
        profiles = (profile_topic(pk) for pk in named if pk)
        self.topics = frozenset([event.topic, event.club.settings_topic, ANNOUNCEMENTS, *profiles])


def draw_event(
    reading: Reading, excerpt: Excerpt, reader: Reader, role: Role, part: str | None
) -> Drawing:
    """`part` is the reader's own, if they have entered."""
    content = {
        **once(_draw_state, reading, role, part, reader.site_url),
        **once(reading.standings.draw, excerpt),
        **reading.standings.draw_own(excerpt, reader.person_id),
        "call": reading.calls.get(reader.person_id or 0),
    }
    return Drawing(content, reading.topics)


def _draw_state(reading: Reading, role: Role, part: str | None, site_url: str) -> dict[str, Any]:
    event, rows = reading.event, reading.standings.rows
    may_invite = role == Role.ORGANISER and event.takes_entries
    context = {
        "event": event,
        "terms": event_terms(event),
        "invite": invite_to(event, site_url) if may_invite else None,
        "status": event_status(event),
        "is_held": reading.is_held,
        "is_member": role >= Role.MEMBER,
        "is_organiser": role == Role.ORGANISER,
        "part": part,
        "is_excluded": part == EXCLUDED,
        "shortfall": reading.shortfall,
        "is_playing": part == Part.PLAYING,
        "rows": rows,
        "podium": [row for row in rows if row.placing.rank <= 3] if event.round else [],
        "acts": reading.acts,
        "questions": reading.questions if role == Role.ORGANISER else [],
        "levels": labels.bot_levels(event.start.game),
    }
    left = countdown_left(event)
    content = regions("event", ["head", "invite", "state", "acts"], context)
    return content | {"title": title(event), "countdown": left and round(left)}


def draw_wall(event: Event) -> Drawing:
    context = {"event": event, "status": event_status(event), "is_held": _is_held(event)}
    content = regions("wall", ["head", "status"], context)
    content |= {"title": title(event), "tables": wall_tables(event)}
    return Drawing(content, [event.topic, event.club.settings_topic, ANNOUNCEMENTS])


def _question(pairing: Pairing, names: dict[int, str]) -> dict[str, Any]:
    """Only a restored game is in question while it scores nothing."""
    now = pairing.scored.verdict
    is_restored = now == "none"
    verdicts = {"following": pairing.verdict if is_restored else "none", "staying": now}
    return {
        "game": f"{names[pairing.first_id]} – {names[pairing.second_id or 0]}",
        "is_restored": is_restored,
        **{
            answer: {"action": f"correct:{pairing.pk}:{verdict}", "score": SCORES[str(verdict)]}
            for answer, verdict in verdicts.items()
        },
    }


def _calls(event: Event) -> dict[int, str]:
    """By person, the table at which each player of a live round has yet to make a move."""
    if event.is_slow:
        return {}
    running = event.pairings.filter(verdict="").values("table_id")
    return {
        seat.person_id: table.get_absolute_url()
        for table in Table.objects.filter(pk__in=running).prefetch_related("seats")
        for number, seat in table.seating.items()
        if seat.person_id and number not in table.movers
    }

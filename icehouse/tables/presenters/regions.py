"""The parts of a table's page that change as it goes, each as HTML under its region's name."""

from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Standing
from icehouse.board import tell
from icehouse.guards import limits
from icehouse.lib.i18n import words
from icehouse.people.chat import mode_in_force
from icehouse.tables.clock import SECOND
from icehouse.tables.matches import set_tally
from icehouse.tables.models import Status, Table
from icehouse.tables.presenters import buttons, labels, seats
from icehouse.tables.presenters.offers import Banner
from icehouse.tables.presenters.parts import render_part
from icehouse.tables.visibility import Viewer, chat_mode, sealed_move


def waiting_regions(
    table: Table, viewer: Viewer, banners: tuple[Banner, ...]
) -> dict[str, SafeString]:
    return {
        "offers": render_part("offers", banners=banners),
        "seats": seats.waiting_seats(table, viewer),
    }


def play_regions(
    table: Table, viewer: Viewer, banners: tuple[Banner, ...]
) -> dict[str, SafeString]:
    standing = table.position.standing()
    regions = {f"who-{seat}": seats.who(table, viewer, seat, standing) for seat in table.seating}
    if viewer.holds_all:
        regions["handing"] = handing(table)
    return regions | {
        "offers": render_part("offers", banners=banners),
        "standing": lead(table, viewer, standing),
        "actions": buttons.actions(table, viewer),
        "controls": buttons.controls(table, viewer),
        "seating": buttons.seating(table, viewer),
        "talk": talk(table, viewer),
        "story": story(table),
        "result": _result(table),
        "tally": _tally(table),
        "watchers": render_part("watchers", count=table.watchers),
    }


def status_line(table: Table, viewer: Viewer) -> str:
    """Whom the table is waiting for. Once it has ended, the result speaks for it."""
    if table.has_ended:
        return ""
    if table.status == Status.OPEN:
        return _("Waiting for players")
    if viewer.holds_all:
        return _("%(name)s to move") % {"name": labels.seat_name(table, table.waiting[0])}
    if viewer.seat in table.waiting:
        return _("Your move")
    names = ", ".join(labels.seat_name(table, seat) for seat in table.waiting)
    if table.position.fixed_seats or not (move := sealed_move(table, viewer)):
        return _("Waiting for %(names)s") % {"names": names}
    blanks = {"move": words(table.position.in_words(move)), "names": names}
    if len(table.waiting) > 1:
        return _("Sealed: %(move)s. Waiting for the others") % blanks
    return _("Sealed: %(move)s. Waiting for %(names)s") % blanks


def lead(table: Table, viewer: Viewer, standing: Standing | None) -> SafeString:
    """Who leads, and what ends the game. A move that is fixed and still secret matters more."""
    if table.has_ended:
        match = labels.match_result(table)
        return render_part("match", result=match) if match else SafeString()
    if table.forfeit_at and table.first_move_seconds:
        return render_part("forfeit", time=labels.time_text(table.first_move_seconds * SECOND))
    if standing is None:
        return SafeString()
    if table.position.fixed_seats and (move := sealed_move(table, viewer)):
        below = _("Your secret: %(move)s") % {"move": words(table.position.in_words(move))}
    else:
        below = words(standing.ending) if standing.ending else ""
    has_begun = any(gauge.value for gauge in standing.gauges)
    above = tell(standing.lead, labels.seat_names(table)) if has_begun else ""
    return SafeString(
        f'<p class="standing"><span class="standing__lead">{above}</span> '
        f'<span class="standing__ending">{escape(below)}</span></p>'
    )


def story(table: Table) -> SafeString:
    """The last turn, for a screen reader. Its number makes a repeated one news too."""
    names = labels.seat_names(table)
    lines = "".join(f"<p>{escape(names.say(event.phrase))}</p>" for event in table.events)
    return SafeString(f'<div id="turn-{table.ply:d}">{lines}</div>')


def handing(table: Table) -> SafeString:
    """At one device, the screen that stands between one sealed move and the next."""
    if not (table.waiting and table.position.is_simultaneous):
        return SafeString()
    seat = table.waiting[0]
    return render_part("hand_over", seat=seat, name=labels.seat_name(table, seat), turn=table.turn)


def talk(table: Table, viewer: Viewer, unsent: str = "") -> SafeString:
    """What the viewer may say in the chat, or why they may not."""
    return render_part(
        "talk",
        mode=chat_mode(table, viewer.seat),
        site_mode=mode_in_force(),
        club_mode=mode_in_force(table.chat),
        most=limits.CHAT_LENGTH,
        unsent=unsent,
    )


def _result(table: Table) -> SafeString:
    if not table.has_ended:
        return SafeString()
    reason = labels.result_reason(table, labels.seat_names(table))
    return render_part("result", headline=labels.result_headline(table), reason=reason)


def _tally(table: Table) -> SafeString:
    if (table.set_number == 1 and not table.match_games) or table.one_device:
        return SafeString()
    rows = tuple(
        (seat, labels.seat_name(table, seat), wins, points)
        for seat, (wins, points) in enumerate(set_tally(table), 1)
    )
    scored = table.position.scores is not None
    return render_part(
        "tally", number=table.set_number, total=table.match_games, rows=rows, scored=scored
    )

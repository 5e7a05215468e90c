"""What a viewer can press around the board, and what asks before it is done."""

from collections.abc import Iterator
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.tables import policy
from icehouse.tables.matches import leaving_loses_match
from icehouse.tables.models import Offer, Table
from icehouse.tables.presenters import labels
from icehouse.tables.presenters.captures import caption
from icehouse.tables.presenters.offers import match_goes_on
from icehouse.tables.presenters.parts import render_part
from icehouse.tables.presenters.seats import place
from icehouse.tables.visibility import Viewer, acting_seat, sealed_move


class Question(NamedTuple):
    """What is asked before an `action` that cannot be undone, and the two answers."""

    action: str
    text: str
    yes: str
    no: str


def questions(table: Table, viewer: Viewer) -> list[Question]:
    asked = []
    if viewer.seat:
        asked += [
            Question("resign", _resigning(table, viewer), _("Yes, resign"), _("Keep playing")),
            Question(
                "abort", _("Abort this game, with no result?"), _("Yes, abort"), _("Keep playing")
            ),
        ]
    if viewer.holds_all:
        draw = _("End this game as a draw?")
        asked.append(Question("offer:draw", draw, _("Yes, a draw"), _("Keep playing")))
    if viewer.is_host:
        asked.append(Question("cancel", _("Cancel this table?"), _("Yes, cancel it"), _("Keep it")))
    if viewer.is_host and table.allows.reseating:
        text = _("Remove this player? To let them back, you must replace the invite.")
        asked += (
            Question(f"remove:{seat}", text, _("Yes, remove"), _("Let them stay"))
            for seat in range(1, table.position.seats + 1)
        )
    return asked


def _resigning(table: Table, viewer: Viewer) -> str:
    if not leaving_loses_match(table):
        return _("Resign for the side to move?") if viewer.holds_all else _("Resign this game?")
    if viewer.holds_all:
        return _("Resign for the side to move, which then loses the whole match?")
    return _("Resign this game, and lose the whole match?")


def actions(table: Table, viewer: Viewer) -> SafeString:
    """The row under the prompt, which a phone shows without scrolling."""
    if table.has_ended:
        return render_part(
            "farewell",
            table_id=table.id,
            rematch=table.rematch_id,
            may_rematch=policy.may_offer(table, viewer.seat, Offer.REMATCH),
            has_agreed=viewer.seat in table.offers.get(Offer.REMATCH, {}).get("agreed", ()),
            match_goes_on=match_goes_on(table),
            has_moves=table.turns > 0,
        )
    may_unseal = sealed_move(table, viewer) is not None and not table.position.fixed_seats
    is_correspondence = table.is_slow and bool(viewer.seat) and not _needs_no_consent(table, viewer)
    may_try = is_correspondence or not viewer.has_sat
    shown = {
        "trial": may_try and table.id,
        "may_go_on": is_correspondence and viewer.seat not in table.waiting,
        "unseal": may_unseal and f"unseal:{table.turn}",
        "may_replay": table.rules.is_narrated and bool(table.events),
        "may_hint": policy.may_ask_hint(table, viewer.seat),
        "may_undo": _needs_no_consent(table, viewer) and _may_offer(table, viewer, Offer.TAKEBACK),
    }
    capture = "" if table.rules.is_narrated else caption(table, sum(map(bool, shown.values())))
    return render_part("actions", capture=capture, has_plans=table.allows.plans, **shown)


def controls(table: Table, viewer: Viewer) -> SafeString:
    """The row under the moves."""
    if table.has_ended:
        may_play_again = policy.may_play_again(table, viewer.seat)
        levels = may_play_again and tuple(labels.bot_levels(table.rules).items())
        return render_part("again", game=table.game, levels=levels)
    seat = acting_seat(table, viewer)
    if not policy.is_playing(table, seat):
        return SafeString()
    return render_part(
        "controls",
        has_takebacks=table.allows.takebacks and not _needs_no_consent(table, viewer),
        may_take_back=_may_offer(table, viewer, Offer.TAKEBACK),
        has_draws=not policy.plays_alone(table, viewer.seat),
        may_draw=table.is_under_way and _may_offer(table, viewer, Offer.DRAW),
        agrees_at_once=viewer.holds_all,
        may_abort=policy.may_abort(table, seat),
    )


def seating(table: Table, viewer: Viewer) -> SafeString:
    """Changing who plays: before the first move, or when someone has gone."""
    may_reseat = policy.may_reseat(table)
    others = (n for n, seat in table.seating.items() if n != viewer.seat and not seat.bot)
    return render_part(
        "seating",
        may_cancel=may_reseat and viewer.is_host and not viewer.seat,
        may_stand_up=may_reseat and bool(viewer.seat) and not viewer.is_host,
        removable=tuple(place(table, viewer, n) for n in others if may_reseat and viewer.is_host),
        may_claim=bool(policy.claimable(table, viewer.seat, timezone.now())),
        notes=(*_holidays(table), *_claim(table, viewer)),
    )


def _needs_no_consent(table: Table, viewer: Viewer) -> bool:
    return viewer.holds_all or policy.plays_alone(table, viewer.seat)


def _may_offer(table: Table, viewer: Viewer, offer: Offer) -> bool:
    return offer not in table.offers and policy.may_offer(table, viewer.seat, offer)


def _holidays(table: Table) -> Iterator[str]:
    now = timezone.now()
    for seat in table.seating:
        if end := policy.holiday_end(table, seat, now):
            days = ceil((end - now) / timedelta(days=1))
            yield ngettext(
                "%(name)s is on holiday for up to %(count)d more day.",
                "%(name)s is on holiday for up to %(count)d more days.",
                days,
            ) % {"name": labels.seat_name(table, seat), "count": days}


def _claim(table: Table, viewer: Viewer) -> Iterator[str]:
    """Once someone awaited has gone: after how long the game can be claimed."""
    wait = table.allows.claim_after
    if not (wait and table.is_under_way and policy.is_playing(table, viewer.seat)):
        return
    if all(seat == viewer.seat for seat in policy.awaited_and_away(table)):
        return
    if count := wait.days:
        note = ngettext(
            "If the player you are waiting for stays away for %(count)s day, "
            "you may claim the game.",
            "If the player you are waiting for stays away for %(count)s days, "
            "you may claim the game.",
            count,
        )
    else:
        count = wait.seconds // 60
        note = ngettext(
            "If the player you are waiting for stays away for %(count)s minute, "
            "you may claim the game.",
            "If the player you are waiting for stays away for %(count)s minutes, "
            "you may claim the game.",
            count,
        )
    yield note % {"count": count}

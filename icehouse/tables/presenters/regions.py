"""The parts of a table's page that change as it goes, each as HTML under its region's name."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Event
from icehouse.lib.i18n import words
from icehouse.tables import policy
from icehouse.tables.models import Offer, Status, Table
from icehouse.tables.presenters import labels
from icehouse.tables.presenters.offers import banners
from icehouse.tables.presenters.parts import render_part
from icehouse.tables.selectors import set_tally
from icehouse.tables.visibility import Viewer, sealed_move


class _Place(NamedTuple):
    """A seat, as the waiting room lists it."""

    number: int
    name: str
    is_mine: bool
    is_bot: bool
    is_here: bool


def waiting_regions(table: Table, viewer: Viewer) -> dict[str, SafeString]:
    return {
        "offers": render_part("offers", banners=banners(table, viewer)),
        "seats": render_part(
            "seats",
            places=tuple(_place(table, viewer, n) for n in range(1, table.position.seats + 1)),
            is_host=viewer.is_host,
            levels=tuple(labels.bot_levels().items()),
            start_with=viewer.is_host and policy.may_start_early(table) and len(table.seating),
        ),
    }


def play_regions(table: Table, viewer: Viewer) -> dict[str, SafeString]:
    regions = {f"who-{seat}": _who(table, viewer, seat) for seat in table.seating}
    return regions | {
        "offers": render_part("offers", banners=banners(table, viewer)),
        "actions": _actions(table, viewer),
        "controls": _controls(table, viewer),
        "result": _result(table, viewer),
        "tally": _tally(table),
        "watchers": render_part("watchers", count=table.watchers),
    }


def story(ply: int, events: Sequence[Event]) -> SafeString:
    """What happened in a turn, line by line."""
    lines = "".join(f"<li>{escape(words(event.phrase))}</li>" for event in events)
    return SafeString(f'<ul class="story" data-ply="{ply:d}">{lines}</ul>')


def status_line(table: Table, viewer: Viewer) -> str:
    """Whom the table is waiting for, or how it ended."""
    if table.has_ended:
        return f"{labels.result_headline(table)} · {labels.result_reason(table)}"
    if table.status == Status.OPEN:
        return _("Waiting for players")
    if viewer.seat in table.waiting:
        return _("Your move")
    names = ", ".join(labels.seat_name(table, seat) for seat in table.waiting)
    if move := sealed_move(table, viewer):
        return _("You sealed %(move)s. Waiting for %(names)s") % {"move": move, "names": names}
    return _("Waiting for %(names)s") % {"names": names}


def _place(table: Table, viewer: Viewer, number: int) -> _Place:
    if (seat := table.seating.get(number)) is None:
        return _Place(number, "", False, False, False)
    name = labels.seat_name(table, number)
    return _Place(number, name, number == viewer.seat, bool(seat.bot), seat.is_here)


def _who(table: Table, viewer: Viewer, seat: int) -> SafeString:
    is_ready = seat in table.position.awaited and seat not in table.waiting
    has_won = seat in table.winners
    return render_part("who", place=_place(table, viewer, seat), is_ready=is_ready, has_won=has_won)


def _actions(table: Table, viewer: Viewer) -> SafeString:
    """The row under the prompt, which a phone shows without scrolling."""
    has_sealed = sealed_move(table, viewer) is not None
    is_alone = policy.plays_alone(table, viewer.seat)
    agreed = table.offers.get(Offer.REMATCH, {}).get("agreed", ())
    captures = (e for e in table.events if any(mark == "taken" for _at, mark in e.sketch.marks))
    return render_part(
        "actions",
        unseal=has_sealed and f"unseal:{table.turn}",
        may_rematch=policy.may_offer(table, viewer.seat, Offer.REMATCH) and not agreed,
        rematch=table.rematch_id,
        finished=table.status == Status.OVER and table.id,
        may_review=table.rules.alternating,
        may_replay=not table.rules.alternating and bool(table.events),
        may_hint=policy.may_ask_hint(table, viewer.seat),
        may_undo=is_alone and policy.may_offer(table, viewer.seat, Offer.TAKEBACK),
        capture=table.rules.alternating and " ".join(words(event.phrase) for event in captures),
    )


def _controls(table: Table, viewer: Viewer) -> SafeString:
    def may_offer(offer: Offer) -> bool:
        return offer not in table.offers and policy.may_offer(table, viewer.seat, offer)

    may_reseat = policy.may_reseat(table)
    others = (n for n, seat in table.seating.items() if n != viewer.seat and not seat.bot)
    may_abort = policy.may_abort(table, viewer.seat)
    return render_part(
        "controls",
        may_abort=may_abort,
        may_resign=policy.is_playing(table, viewer.seat) and not may_abort,
        may_draw=table.is_under_way and may_offer(Offer.DRAW),
        may_take_back=may_offer(Offer.TAKEBACK),
        may_cancel=may_reseat and viewer.is_host and not viewer.seat,
        may_stand_up=may_reseat and bool(viewer.seat) and not viewer.is_host,
        removable=tuple(_place(table, viewer, n) for n in others if may_reseat and viewer.is_host),
        claim=_claim(table, viewer),
    )


def _claim(table: Table, viewer: Viewer) -> int | None:
    """Once someone awaited has gone: after how many minutes the game can be claimed."""
    gone = [seat for seat in policy.claim_times(table) if seat != viewer.seat]
    if not gone or not policy.is_playing(table, viewer.seat):
        return None
    if policy.claimable(table, viewer.seat, timezone.now()):
        return 0
    return round(policy.CLAIM_AFTER.total_seconds() / 60)


def _result(table: Table, viewer: Viewer) -> SafeString:
    if not table.has_ended:
        return SafeString()
    return render_part(
        "result",
        headline=labels.result_headline(table),
        reason=labels.result_reason(table),
        table_id=table.id,
        ply=table.ply,
        game=table.game,
        levels=policy.plays_alone(table, viewer.seat) and tuple(labels.bot_levels().items()),
    )


def _tally(table: Table) -> SafeString:
    if table.set_number == 1:
        return SafeString()
    rows = tuple(
        (seat, labels.seat_name(table, seat), wins, points)
        for seat, (wins, points) in enumerate(set_tally(table), 1)
    )
    scored = table.position.scores is not None
    return render_part("tally", number=table.set_number, rows=rows, scored=scored)

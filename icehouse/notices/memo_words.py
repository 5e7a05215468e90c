"""A person's messages from the admins, in words."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import games
from icehouse.notices.messages import title_of
from icehouse.notices.models import Memo, Tidings
from icehouse.people.models import Penalty, Person
from icehouse.tables.models import Table

_LATEST = 200
_GAMES_LINKED = 10
#: One act can leave many of these, which are then told as one.
_ABOUT_GAMES = (Tidings.ANNULLED, Tidings.RESTORED)


class Told(NamedTuple):
    text: str
    at: datetime
    is_new: bool
    reason: str = ""
    #: Each as a path and a label.
    links: Sequence[tuple[str, str]] = ()


def latest(person: Person) -> list[Memo]:
    return list(person.memos.order_by("-pk")[:_LATEST])


def in_words(memos: Sequence[Memo]) -> Iterator[Told]:
    for _alike, run in groupby(memos, _gathering):
        memo, *_others = some = list(run)
        if memo.tidings in _ABOUT_GAMES:
            yield _about_games(some)
        else:
            path = memo.details.get("path")
            labels: dict[str, str] = {
                Tidings.STANDINGS: _("Go to the event"),
                Tidings.STUDY: _("Open the study"),
            }
            label = labels.get(memo.tidings, _("What you reported"))
            links = [(path, label)] if path else []
            yield Told(
                _text(memo), memo.at, not memo.is_read, memo.details.get("reason", ""), links
            )


def _gathering(memo: Memo) -> object:
    if memo.tidings in (*_ABOUT_GAMES, Tidings.STANDINGS):
        return memo.tidings, memo.at.date(), memo.details.get("path"), memo.details.get("annulled")
    return memo.pk


def _about_games(memos: Sequence[Memo]) -> Told:
    first, count = memos[0], len(memos)
    if first.tidings == Tidings.ANNULLED:
        text = ngettext(
            "An admin annulled %(count)d of your games. It counts in no record or rating.",
            "An admin annulled %(count)d of your games. They count in no record or rating.",
            count,
        )
    else:
        text = ngettext(
            "An admin restored %(count)d of your games. It counts again.",
            "An admin restored %(count)d of your games. They count again.",
            count,
        )
    linked = [memo.details["table"] for memo in memos[:_GAMES_LINKED]]
    tables = Table.objects.filter(pk__in=linked).prefetch_related("seats").order_by("-ended_at")
    links = [(table.get_absolute_url(), title_of(table, first.person_id)) for table in tables]
    return Told(text % {"count": count}, first.at, not first.is_read, links=links)


def _text(memo: Memo) -> str:
    details: dict[str, Any] = memo.details
    match memo.tidings:
        case Tidings.IMPOSED:
            return _imposed(details["penalty"], details.get("days", 0))
        case Tidings.LIFTED:
            return {
                Penalty.WARNING: _("An admin withdrew a warning."),
                Penalty.SILENCE: _("An admin lifted your silence in chat."),
                Penalty.BAR: _("An admin lifted your bar from rated games."),
                Penalty.BLOCK: _("An admin lifted your block."),
                Penalty.EXPULSION: _("An admin let you back into this site."),
            }[Penalty(details["penalty"])]
        case Tidings.RENAMED:
            return _("An admin changed your name to %(name)s.") % details
        case Tidings.DEALT_WITH:
            return {
                "line": _("An admin has dealt with the chat line that you reported on %(day)s."),
                "game": _("An admin has dealt with the game that you reported on %(day)s."),
                "study": _("An admin has dealt with the study that you reported on %(day)s."),
                "person": _("An admin has dealt with your report of a person, from %(day)s."),
            }[details["about"]] % {"day": date_format(date.fromisoformat(details["on"]))}
        case Tidings.STUDY:
            return {
                "hide-study": _("An admin hid the study of yours that was made on %(day)s."),
                "show-study": _("An admin restored the study of yours that was made on %(day)s."),
                "hide-comment": _("An admin hid a comment of yours in a study."),
                "show-comment": _("An admin restored a comment of yours in a study."),
            }[details["act"]] % {"day": date_format(date.fromisoformat(details["on"]))}
        case Tidings.RERATED:
            return _rerated(details | {"game": games.game(details["game"]).title})
    if details["annulled"]:
        return _(
            "An admin annulled a game of your event, and asked if the standings should follow."
        )
    return _("An admin restored a game of your event, and asked if the standings should follow.")


def _rerated(details: dict[str, Any]) -> str:
    """A value is missing where no game counted."""
    if details["after"] is None:
        return _("You have no %(game)s rating now, since all its games are annulled.") % details
    if details["before"] is None:
        return _("Your %(game)s rating is back, at %(after)d.") % details
    text = _(
        "Your %(game)s rating went from %(before)d to %(after)d, after an admin ruled on "
        "earlier games."
    )
    return text % details


def _imposed(penalty: str, days: int) -> str:
    if penalty == Penalty.BLOCK:
        return _("An admin has blocked you from playing and chatting here.")
    if penalty == Penalty.SILENCE:
        text = ngettext(
            "An admin silenced you in chat for %(count)d day.",
            "An admin silenced you in chat for %(count)d days.",
            days,
        )
    else:
        text = ngettext(
            "An admin barred you from rated games for %(count)d day.",
            "An admin barred you from rated games for %(count)d days.",
            days,
        )
    return text % {"count": days}

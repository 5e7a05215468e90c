"""What every chat asks of a line, wherever it is stored. `people/chat_line.html` shows one."""

from datetime import datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.refusals import Forbidden, Invalid, Missing
from icehouse.lib.text import is_blank, one_line
from icehouse.people.guests import require_welcome
from icehouse.people.models import ChatMode, Penalty, Person
from icehouse.people.phrases import PHRASES
from icehouse.people.sanctions import require_unhindered

_DOUBLE_TAP = timedelta(seconds=3)


class NewLine(NamedTuple):
    text: str
    #: The key of a set phrase, which has no text.
    phrase: str
    #: A chat that already holds a line with this id has been sent it twice. Empty if unknown.
    client_id: str

    def echoes(self, phrase: str, at: datetime) -> bool:
        """Whether this is a second tap, given the phrase and time of its sender's last line."""
        return bool(self.phrase) and self.phrase == phrase and timezone.now() - at < _DOUBLE_TAP


def mode_in_force(own: str = ChatMode.ON) -> ChatMode:
    """The stricter of a place's own mode and the site's."""
    return ChatMode(max(own, settings.CHAT, key=ChatMode.values.index))


def is_shown(mode: ChatMode, text: str, phrase: str) -> bool:
    """A chat shows only what could be said in it now. An erased line has no text and no phrase."""
    return mode != ChatMode.OFF if phrase else mode == ChatMode.ON and bool(text)


def shown_lines(mode: ChatMode, *, typed: Q, phrases: Q) -> Q:
    """`is_shown` as a query, given how a chat's rows tell the two kinds of line."""
    return {ChatMode.ON: phrases | typed, ChatMode.PHRASES: phrases}.get(mode, Q(pk__in=[]))


def checked_line(person: Person, mode: ChatMode, text: str, phrase: str, form_id: str) -> NewLine:
    """Refuse a sender who may not chat or is too fast, and a line that this chat does not take.

    The caller need hold no lock: a line that races with a stricter mode is never shown under it.
    """
    require_welcome(person)
    require_unhindered(person, Penalty.SILENCE)
    if mode == ChatMode.OFF:
        raise Forbidden(_("This chat is turned off."))
    if phrase:
        if phrase not in PHRASES:
            raise Invalid(_("That is not one of the set phrases."))
        limits.CHAT.spend(person.pk)
        return NewLine("", phrase, "")
    if mode == ChatMode.PHRASES:
        raise Forbidden(_("Only set phrases can be said here."))
    if is_blank(line := one_line(text, limits.CHAT_LENGTH)):
        raise Invalid(_("Type something to say."))
    limits.CHAT.spend(person.pk)
    # A page without scripts may send several lines from one form, so the text counts too.
    digest = sha256(ascii((person.pk, form_id, text)).encode()).hexdigest()
    return NewLine(line, "", digest[:24] if form_id else "")


def no_such_line() -> Missing:
    return Missing(_("There is no such line in this chat."))

"""What every chat asks of a line, wherever it is stored. `people/chat_line.html` shows one."""

from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.refusals import Invalid, Missing
from icehouse.lib.text import is_blank, one_line
from icehouse.people.guests import require_welcome
from icehouse.people.models import Penalty, Person
from icehouse.people.sanctions import require_unhindered


class NewLine(NamedTuple):
    text: str
    #: A chat that already holds a line with this id has been sent it twice. Empty if unknown.
    client_id: str


def checked_line(person: Person, text: str, form_id: str) -> NewLine:
    """Refuse a sender who may not chat or is too fast, and a text that is blank or too long."""
    require_welcome(person)
    require_unhindered(person, Penalty.SILENCE)
    if is_blank(line := one_line(text, limits.CHAT_LENGTH)):
        raise Invalid(_("Type something to say."))
    limits.CHAT.spend(person.pk)
    # A page without scripts may send several lines from one form, so the text counts too.
    digest = sha256(ascii((person.pk, form_id, text)).encode()).hexdigest()
    return NewLine(line, digest[:24] if form_id else "")


def no_such_line() -> Missing:
    return Missing(_("There is no such line in this chat."))

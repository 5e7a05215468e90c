"""What an admin did, in words, with the names that people had at the time."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from icehouse.cases.models import AdminAct
from icehouse.people.models import Penalty, Person
from icehouse.tables.models import Entry
from icehouse.tables.payloads import Moderated
from icehouse.tables.presenters.labels import person_name

_ACTS = {
    "abort": gettext_noop("Aborted the table"),
    "annul": gettext_noop("Annulled the game"),
    "restore": gettext_noop("Restored the game"),
    "hide": gettext_noop("Hid the chat line in entry %(line)d"),
    "show": gettext_noop("Showed the chat line in entry %(line)d again"),
    "hide-study": gettext_noop("Hid a study by %(name)s"),
    "show-study": gettext_noop("Restored a study by %(name)s"),
    "hide-comment": gettext_noop("Hid a comment by %(name)s in a study"),
    "show-comment": gettext_noop("Restored a comment by %(name)s in a study"),
    "dismiss": gettext_noop("Dismissed the reports"),
    "close": gettext_noop("Closed case %(case)d"),
    "rename": gettext_noop("Renamed %(name)s to %(new_name)s"),
    "link": gettext_noop("Made a sign-in link for %(name)s"),
    "export": gettext_noop("Downloaded the data of %(name)s"),
    "delete": gettext_noop("Deleted a person’s identity"),
    "warning": gettext_noop("Warned %(name)s"),
    "block": gettext_noop("Blocked %(name)s"),
    "unblock": gettext_noop("Unblocked %(name)s"),
    "lift-warning": gettext_noop("Withdrew a warning to %(name)s"),
    "lift-silence": gettext_noop("Let %(name)s chat again"),
    "lift-bar": gettext_noop("Let %(name)s play rated games again"),
    "lift-block": gettext_noop("Unblocked %(name)s"),
    "expulsion": gettext_noop("Expelled %(name)s"),
    "lift-expulsion": gettext_noop("Let %(name)s back in"),
    "readmit": gettext_noop("The link %(link)s let %(name)s back in"),
    "keep": gettext_noop("Let people stay who were already here: %(count)d"),
    "invite": gettext_noop("Made a link that admits people: %(link)s"),
    "revoke": gettext_noop("Revoked a link that admitted people: %(link)s"),
    "members-admit": gettext_noop("Let members’ invites admit newcomers"),
    "links-admit": gettext_noop("Stopped members’ invites admitting newcomers"),
    "banner": gettext_noop("Put up the banner “%(text)s”"),
    "banner-change": gettext_noop("Changed the banner to “%(text)s”"),
    "banner-remove": gettext_noop("Removed the banner"),
    "pause-games": gettext_noop("Paused new live games for %(minutes)d min"),
    "resume-games": gettext_noop("Let new live games start again"),
    "factor-on": gettext_noop("Turned their second factor on"),
    "factor-off": gettext_noop("Turned their second factor off"),
    "factor-required": gettext_noop("Required a second factor of all staff"),
    "factor-waived": gettext_noop("Stopped requiring a second factor"),
    "factor-reset": gettext_noop("Removed the second factor of %(name)s"),
}
_WITHOUT_NAMES = {
    "rename": gettext_noop("Renamed a player, who is now %(name)s"),
    "block": gettext_noop("Blocked a player, who is now %(name)s"),
    "unblock": gettext_noop("Unblocked a player, who is now %(name)s"),
}


def signed_by(admin: Person | None, username_then: str = "") -> str:
    """The admin's username, unless they have since deleted their identity."""
    if admin is None:
        return _("The command line")
    return _("Anonymous") if admin.is_deleted else username_then or admin.username


def signature(entry: Entry) -> str:
    return signed_by(entry.person, entry.read(Moderated).admin)


def told(act: Moderated, subject: Person | None) -> str:
    """An act at a table. The first release kept no names, and a deleted identity's are hidden."""
    if act.subject and (not act.admin or (subject and subject.is_deleted)):
        return _(_WITHOUT_NAMES[act.action]) % {"name": person_name(subject)}
    gone = _("Anonymous")
    blanks = {"line": act.line, "name": act.name or gone, "new_name": act.new_name or gone}
    return _(_ACTS[act.action]) % blanks


def worded(act: AdminAct) -> str:
    """An act away from any table or club."""
    days, subject = act.details.get("days", 0), act.subject
    name = str(subject) if subject and subject.is_staff else person_name(subject)
    blanks: dict[str, object] = {"name": name, "case": act.case_id, "count": days} | act.details
    if act.kind == Penalty.SILENCE:
        text = ngettext(
            "Silenced %(name)s for %(count)d day", "Silenced %(name)s for %(count)d days", days
        )
    elif act.kind == Penalty.BAR:
        text = ngettext(
            "Barred %(name)s from rated games for %(count)d day",
            "Barred %(name)s from rated games for %(count)d days",
            days,
        )
    else:
        text = _((_WITHOUT_NAMES if act.kind == "rename" and not act.details else _ACTS)[act.kind])
    return text % blanks

"""What organisers and admins did, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from icehouse.clubs.models import Act
from icehouse.tables.presenters import labels

SCORES = {"first": "1–0", "second": "0–1", "draw": "½–½", "none": "0–0"}
ACTS = {
    "start": gettext_noop("%(who)s started the event."),
    "pause": gettext_noop("%(who)s paused the event."),
    "resume": gettext_noop("%(who)s resumed the event."),
    "finish": gettext_noop("%(who)s ended the event early."),
    "withdraw": gettext_noop("%(who)s withdrew %(whom)s."),
    "readmit": gettext_noop("%(who)s let %(whom)s back."),
    "stop": gettext_noop("%(who)s ended the game %(game)s."),
    "correct": gettext_noop("%(who)s corrected the game %(game)s to %(detail)s."),
    "remove": gettext_noop("%(who)s removed %(whom)s."),
    "promote": gettext_noop("%(who)s made %(whom)s an organiser."),
    "demote": gettext_noop("%(who)s made %(whom)s an ordinary member."),
    "invite": gettext_noop("%(who)s replaced the invite."),
    "public": gettext_noop("%(who)s made the club public."),
    "private": gettext_noop("%(who)s made the club private."),
    "chat-on": gettext_noop("%(who)s turned chat on."),
    "chat-phrases": gettext_noop("%(who)s allowed only set phrases."),
    "chat-off": gettext_noop("%(who)s turned chat off."),
    "rename": gettext_noop("%(who)s changed a name: %(detail)s."),
    "close": gettext_noop("%(who)s closed the club."),
    "reopen": gettext_noop("%(who)s reopened the club."),
    "hide": gettext_noop("%(who)s hid a line by %(whom)s."),
    "show": gettext_noop("%(who)s showed a line by %(whom)s again."),
    "keep": gettext_noop("%(who)s kept the result of the game %(game)s."),
    "dismiss": gettext_noop("%(who)s dismissed the reports."),
}


def told(act: Act, names: dict[int, str], who: str = "") -> str:
    game = act.pairing and f"{names[act.pairing.first_id]} – {names[act.pairing.second_id or 0]}"
    whom = labels.person_name(act.subject)
    if act.kind == "withdraw" and act.detail and act.event:
        whom = labels.bot_name(act.event.game, act.detail)
    return _(ACTS[act.kind]) % {
        "who": who or labels.person_name(act.person),
        "whom": whom,
        "game": game,
        "detail": SCORES.get(act.detail, act.detail),
    }

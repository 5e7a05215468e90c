"""A site with every kind of page, whose people have the longest names. Run it in a site's shell."""

import re
from typing import NamedTuple
from unittest.mock import patch

from django.core import signing
from django.test import Client
from django.utils import timezone

import games
from icehouse.accounts import resets, seat_links
from icehouse.admissions import links
from icehouse.cases import sanctions
from icehouse.cases.models import Case
from icehouse.jobs.models import Job
from icehouse.notices.mail import marks
from icehouse.notices.mail.digests import UNSUBSCRIBE_SALT
from icehouse.notices.models import Address
from icehouse.people import credentials
from icehouse.people.guests import new_guest
from icehouse.people.models import CredentialKind, Penalty, Person
from icehouse.puzzles.models import Mistake
from icehouse.tables.models import Offer
from icehouse.tables.services import chat, moderation, offers
from tests.clubs.timed import Timed
from tests.staff.admins import staff
from tests.staff.test_second_factor import PASSWORD, App
from tests.support.studies import comment, study_of
from tests.support.tables import Party, attend
from tests.support.whole_games import FOUR_ANTS, short_game

NAMES = (
    "Maximiliana Wolfeschlegelsteinhausenberg",
    "W" * 40,
    "Małgorzata Brzęczyszczykiewicz-Wolańska",
    "Marie Amédée de La Rochefoucauld Montbel",
)
BOTH_CAN_CAPTURE = "Sb2 Sc2 Se1 Se2"
BLUNDER = "Sb3 Sc3 Sf6 Sa6 Md3 2:leave"


class Scene(NamedTuple):
    """A page as someone sees it, after clicking what `clicks` select, once `awaited` shows."""

    name: str
    cookies: dict
    path: str
    clicks: tuple
    awaited: str


class Reader(Client):
    def __init__(self, person=None):
        super().__init__(SERVER_NAME="127.0.0.1")
        self.person = person
        if person:
            self.force_login(person)

    def send(self, path, **fields):
        """Returns where the form leads."""
        answer = self.post(path, fields)
        assert answer.status_code == 302, (path, fields, answer.status_code)
        return answer.url

    def find(self, path, pattern):
        return re.search(pattern, self.get(path).text)[0]

    def at(self, path, *clicks, name="", awaited="body"):
        cookies = {key: cookie.value for key, cookie in self.cookies.items()}
        return Scene(name or path, cookies, path, clicks, awaited)


def scenes():
    with patch("tests.support.tables.NAMES", NAMES):
        ended = Party(listed=True).play(BLUNDER)
        Reader(ended.people[1]).send(f"/review/{ended.id}")
        ann, bob = map(Reader, ended.people.values())
        club = ann.send("/events/new", name=NAMES[0], title=NAMES[2], clock="days", days=7)
        return [
            *_tables(),
            *_tables_with_short_names(),
            *_clubs(ann, bob, club),
            *_accounts(ann, bob),
            *_lists(ann, bob),
            *_studies_elsewhere(),
            *_cases(ann, bob),
            *_admin(ended, ann.find(club, r"/c/\w+")[3:]),
            *_study(ann, ended.id),  # Last, so that the review is ready.
        ]


def _seat(party, seat, name, *clicks, awaited="body"):
    reader = Reader(party.people.get(seat))
    return reader.at(f"/t/{party.id}", *clicks, name=name, awaited=awaited)


def _pick(*names):
    return [f'[value="{name}"][data-offer]' for name in names]


def _tables():
    waiting = Party("antshouse", seats=4, present=3)
    yield _seat(waiting, 1, "a waiting room")
    yield Reader().at(waiting.table.invite_path, name="an invite")
    yield Reader().at(f"/t/{Party(present=1, listed=True, open_to_anyone=True).id}/join")
    cancelled = Party(present=1)
    Reader(cancelled.people[1]).send(f"/t/{cancelled.id}", action="cancel")
    yield _seat(cancelled, 1, "a cancelled table")

    fresh = Party("quicksand")
    yield _seat(fresh, 1, "before the first move", awaited=".tip")
    yield Reader().at(f"/t/{fresh.id}/seat")
    yield Reader().at(fresh.table.invite_path, name="the invite to a full table")

    taken = Party(listed=True).play("Sb3 Sc3 Sf6 Sa6 Md3")
    yield _seat(taken, 1, "a capture")
    yield _seat(taken, 2, "resigning", '[name="ask"][value="resign"]')

    asked = Party().play("Sb3 Sc3 Sf6")
    offers.make(asked.id, asked[2], Offer.TAKEBACK)
    chat.speak(asked.id, asked.people[2], "W" * 60)
    yield _seat(asked, 1, "an offer and unread chat", awaited=".unread")
    yield Reader(asked.people[1]).at(f"/t/{asked.id}/chat/99")

    handed = Party().play("Sb3 Sc3")
    attend("a server", handed.id, [handed[1]])
    offers.ask_for_seat(handed.id, new_guest(NAMES[2]), handed.table.invite, 2)
    yield _seat(handed, 1, "a request for a seat")

    ants = Party("antshouse", seats=4, listed=True).play(" ".join(FOUR_ANTS.split()[:14]))
    yield _seat(ants, 1, "a sealed order")
    yield _seat(ants, None, "watching four")

    over = Party("quicksand").play(" ".join(short_game("quicksand")))
    offers.make(over.id, over[2], Offer.REMATCH)
    yield _seat(over, 1, "a result and a rematch")
    yield _seat(
        Party("antshouse", seats=4).play(f"{FOUR_ANTS} 1:leave 3:leave 4:leave"),
        2,
        "a result of four",
    )


def _tables_with_short_names():
    """These have less room around the board."""
    with patch("tests.support.tables.NAMES", ("Quick Squirrel", "Polite Penguin")):
        either = Party().play(BOTH_CAN_CAPTURE)
        yield _seat(either, 1, "who captures first", *_pick("stock:S", "tile:SE", "turn:90"))
        for key in ("ambush", "quicksand"):
            yield _seat(Party(key).play(" ".join(short_game(key))), 1, f"a result of {key}")
        yield _seat(Party(bots={2: "easy"}), 1, "against a bot")


def _clubs(ann, bob, event):
    club, invite = ann.find(event, r"/c/\w+"), ann.find(event, rf"{event}/join/\w+")
    yield ann.at("/events/new")
    yield ann.at("/events/new?all")
    yield ann.at(f"{event}/settings")
    yield ann.at(f"{club}/describe")
    yield Reader().at(invite)
    yield Reader().at(ann.find(club, rf"{club}/join/\w+"))
    ann.send(event, action="enter")
    bob.send(invite, name=NAMES[1])
    Reader().send(invite, name=NAMES[2])
    bob.send(club, action="chat", text="W" * 60)
    ann.send(event, action="start")
    ann.send(event, action="pause")
    for path in (club, event, f"{event}/wall", f"{event}/organise", f"{event}/print"):
        yield ann.at(path)
    yield ann.at(f"{club}/season")
    yield ann.at(f"{club}/season/1")
    yield ann.at(f"{club}/challenge/{bob.person.public_id}")
    yield bob.at(bob.find(event, r"/t/\w+"), name="an event's table")
    removed = Reader(new_guest(NAMES[3]))
    removed.send(ann.find(club, rf"{club}/join/\w+"), name=NAMES[3])
    ann.send(club, action=f"remove:{removed.person.public_id}")
    yield removed.at(club, name="a removed member", awaited=".mishap")
    yield from _cup_and_night(ann, bob, club)


def _cup_and_night(ann, bob, club):
    words = {"club": club[3:], "title": NAMES[0], "description": "W" * 200, "plays": "on"}
    cup = ann.send("/events/new", kind="cup", **words)
    night = ann.send("/events/new", kind="night", starts_at="2090-01-01T20:00", **words)
    party = ann.send("/events/new", format="swiss", rounds=1, game="antshouse", seats=4, **words)
    yield ann.at(f"{night}/organise", "#members summary", name="a game night's members")
    for event in (cup, night, party):
        ann.send(f"{event}/organise", action=f"enter:{bob.person.public_id}")
        for name in NAMES[1:]:
            Reader().send(ann.find(event, rf"{event}/join/\w+"), name=name)
    yield ann.at(night, name="a game night")
    yield ann.at(f"{night}/settings", name="a game night's settings")
    for event in (cup, party):
        ann.send(event, action="start")
        ann.send(event, action="finish")
    yield ann.at(cup, name="a cup")
    yield ann.at(party, name="an event of larger tables")
    yield ann.at(f"{party}/organise", ".ask--plain summary", name="their results")


def _accounts(ann, bob):
    ann.send("/account/link")
    ann.send("/account/token")
    for page in ("", "/link", "/token", "/delete", "/notices"):
        yield ann.at(f"/account{page}")
    for path in ("/sign-in", "/sign-in/forgotten", "/sign-out"):
        yield ann.at(path)
    yield bob.at(ann.find("/account/link", r"/device/[\w-]+"))
    yield bob.at(f"/device/once/{credentials.issue(CredentialKind.SIGN_IN_LINK, ann.person)}")
    key = ann.session.session_key
    yield Reader().at(f"/device/app/{credentials.issue(CredentialKind.APP_LINK, ann.person, key)}")
    email = f"{'w' * 40}@example.org"
    address = Address.objects.create(
        person=ann.person, email=email, email_key=email, next_mail_at=timezone.now()
    )
    yield bob.at(resets.path_for(ann.person))
    yield bob.at(f"/device/mail/{ann.person.public_id}/{seat_links.tokens.make_token(ann.person)}")
    coming = Timed(ann=ann.person, is_public=True, name="W" * 60)  # The lobby lists it too.
    yield Reader().at(coming.path, name="an outsider at a coming event")
    mailed = Address.objects.create(
        person=coming.bob, is_verified=True, next_mail_at=timezone.now()
    )
    yield Reader().at(f"{coming.path}/seat?token={marks.mark(mailed, coming.id)}")
    confirming = signing.TimestampSigner(salt="icehouse.address").sign(str(address.pk))
    yield ann.at(f"/address/confirm/{confirming}/")
    yield ann.at(f"/unsubscribe/{signing.Signer(salt=UNSUBSCRIBE_SALT).sign(str(address.pk))}/")
    heir, guest = new_guest(NAMES[2]), new_guest(NAMES[3])
    credentials.issue(CredentialKind.PERSONAL_TOKEN, guest)
    Person.objects.filter(pk=guest.pk).update(heir=heir, is_active=False)
    yield Reader(heir).at("/account/claim")


def _lists(ann, bob):
    challenged = Reader(new_guest(NAMES[3]))
    page = f"/p/{challenged.person.public_id}"
    challenge = bob.send(f"{page}/challenge", name=NAMES[1])
    yield challenged.at("/", name="a call", awaited=".call a")
    yield challenged.at(challenge, name="a challenge")
    yield challenged.at("/games")
    other = f"/p/{bob.person.public_id}"
    for path in ("/", "/lobby", "/games", "/new/antshouse", other, f"{other}/challenge"):
        yield ann.at(path)
    yield challenged.at(challenged.send("/find/ambush"), name="looking for an opponent")
    yield Reader().at("/", name="a stranger's home")
    for path in ("/api/v1/docs", "/about", "/privacy", "/hosting"):
        yield Reader().at(path)
    yield Reader().at("/t/nowhere", awaited=".mishap")


def _study(ann, table):
    for game in games.all_games():
        yield ann.at(f"/learn/{game.key}/rules")
        yield ann.at(f"/learn/{game.key}/lesson")
    yield ann.at("/learn/quicksand/strategy")
    own = {"solution": ["Sd3"], "depth": 3, "due_at": timezone.now()}
    Mistake.objects.update_or_create(own, person=ann.person, table_id=table, ply=3)
    yield ann.at(ann.get("/puzzles/mistakes").url)
    for path in ("/learn", "/import", "/analysis/ambush", "/computer/ambush", "/puzzles"):
        yield ann.at(path)
    yield ann.at("/editor/ambush?position=1SMSa1.2Sb2_won1-S_locked-NE")
    yield ann.at(ann.get("/puzzles/ambush").url)
    yield ann.at(f"/replay/{table}/5")
    yield ann.at(f"/embed/{table}")
    yield ann.at(f"/review/{table}", awaited=".mistake")
    yield ann.at(f"/review/{table}/4", name="a second try")
    study = ann.send(f"/analysis/ambush/save?from={table}&ply=2&moves=Md3+Sa1+Sf1&at=3")
    ann.send(study, action="comment", text=" ".join(NAMES))
    ann.send(f"{study}/manage", action="rename", title=f"{NAMES[1]} {NAMES[3]}"[:80])
    ann.get(study)  # The message that it was saved lies over the page for a moment.
    yield ann.at(study, name="a study")
    stranger = Reader(new_guest(NAMES[2]))
    yield stranger.at(study, name="a study's reader")
    yield stranger.at(ann.find(study, rf"{study}/write/\w+"), name="its link")


def _studies_elsewhere():
    over, live = Party().play(BLUNDER), Party().play(BOTH_CAN_CAPTURE)
    voice = over.people[1]
    Reader(voice).send(f"/t/{over.id}/together")
    yield _seat(over, 2, "an opponent who goes over the game")
    study = study_of(live.id, voice, NAMES[0])
    comment(study, voice, "W" * 60)
    Reader(live.people[1]).send(f"/study/{study.id}/feature", action="feature")
    yield _seat(live, None, "a featured commentary")
    yield Reader(voice).at("/games", name="my studies")
    yield Reader().at(f"/study/{study.id}/report")
    Reader().send(f"/study/{study.id}/report", complaint="abuse")
    admin = Reader(staff("curator", is_superuser=True))
    for path in "", f"{study.id}/change/", f"{study.id}/hide/":
        yield admin.at(f"/admin/study/study/{path}")


def _cases(ann, bob):
    party, boss = Party(rated=True).play(BLUNDER), staff("chief", is_superuser=True)
    admin, (winner, loser) = Reader(boss), party.people.values()
    chat.speak(party.id, loser, "W" * 60)
    chat.report(party.id, winner, party.table.log_length)
    for path in (f"/t/{party.id}/report", f"{loser.get_absolute_url()}/report"):
        ann.send(path, complaint="cheating", note="W" * 60)
        yield bob.at(path)
    for penalty, days in (Penalty.WARNING, None), (Penalty.SILENCE, 7), (Penalty.BAR, 30):
        sanctions.impose(boss, "W" * 60, loser, penalty, days)
    moderation.annul_table(party.id, boss, "W" * 60)
    yield Reader(loser).at("/account/messages")
    yield Reader(loser).at("/games", name="sanctions", awaited=".call a")
    yield _seat(party, None, "an annulled game")
    for case in Case.objects.all():
        yield admin.at(case.get_absolute_url())
    for path in (
        *("cases/", "acts/", f"annul/person/{loser.pk}/", f"restore/?tables={party.id}"),
        f"annul/?tables={Party(rated=True).play(BLUNDER).id}",
        f"people/person/{loser.pk}/lift/{loser.sanctions.first().pk}/",
    ):
        yield admin.at(f"/admin/{path}")


def _admin(party, club):
    yield Reader().at("/admin/login/")
    admin, now = Reader(staff("boss", is_superuser=True)), timezone.now()
    Job.objects.create(kind="review", created_at=now, given_up_at=now, failure="TimeoutError")
    table, person = f"tables/table/{party.id}", f"people/person/{party[2]}"
    for path in (
        *("", "tables/", "jobs/job/", "tables/table/", "tables/table/overview/"),
        "announcements/",
        *(f"{table}/change/", f"{table}/moderate/abort/"),
        *("people/person/", f"{person}/change/", f"{person}/moderate/rename/", f"{person}/link/"),
        *(f"{person}/export/", f"{person}/erase/"),
        *("clubs/club/", f"clubs/club/{club}/change/", f"clubs/club/{club}/rename/"),
    ):
        yield admin.at(f"/admin/{path}")
    link = links.make(admin.person, 30, 7, "W" * 60)
    links.admit(link, party.people[2])
    for path in "", "people/known/", f"links/{link.pk}/", f"links/{link.pk}/revoke/":
        yield admin.at(f"/admin/admission/{path}")
    yield from _second_factor()


def _second_factor():
    admin = Reader(staff("guarded", is_superuser=True))
    admin.send("/admin/factor/set-up/", password=PASSWORD, code=App(admin).code())
    for path in "", "set-up/", "recovery/", "off/":
        yield admin.at(f"/admin/factor/{path}")
    yield Reader(admin.person).at("/admin/factor/code/")

"""From a report, through the queue, to its reporter being told."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from icehouse.accounts.services import delete_identity, merge
from icehouse.cases import services
from icehouse.cases.models import Case, Complaint, Report
from icehouse.clubs.services import chat as club_chat
from icehouse.clubs.services import clubs
from icehouse.people.guests import new_guest
from icehouse.tables.services import chat
from tests.rivals.games import between, client_of
from tests.staff.admins import PEOPLE, plain, promote, say, signed_in, staff
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

QUEUE, MESSAGES = "/admin/cases/", "/account/messages"


def report(reporter, path, complaint="cheating", note=""):
    return client_of(reporter).post(f"{path}/report", {"complaint": complaint, "note": note})


def close(boss, case, reason="Nothing in it"):
    seen = re.search(r'name="seen" value="(.*?)"', boss.get(case.get_absolute_url()).text)[1]
    return boss.post(case.get_absolute_url(), {"reason": reason, "seen": seen}, follow=True)


def test_a_stranger_reports_a_game_and_a_person_from_their_pages(client, boss):
    party = Party()
    for path, complaint in (
        (f"/t/{party.id}", "ruling"),
        (party.people[2].get_absolute_url(), "name"),
    ):
        assert f'href="{path}/report"' in Client().get(path).text
        sent = client.post(f"{path}/report", {"complaint": complaint}, follow=True)
        assert (sent.redirect_chain[-1][0], "Reported to the admin" in sent.text) == (path, True)
    home = plain(boss.get("/admin/").text)
    assert "2 cases wait" in home
    assert re.search("Ambush · Ann, Bob A wrong ruling .* Bob An offensive name", home)


def test_reports_of_one_subject_are_gathered_and_a_repeat_adds_nothing(ann, bob, boss):
    for reporter, complaint in (
        (ann, "abuse"),
        (ann, "abuse"),
        (ann, "name"),
        (new_guest("C"), "abuse"),
    ):
        report(reporter, bob.get_absolute_url(), complaint)
    assert Case.objects.get().reports.count() == 3
    assert "Bob An offensive name Abuse Reported by 2 people" in plain(boss.get(QUEUE).text)


def test_reports_that_race_make_one_case(transactional_db, bob):
    def send(reporter):
        try:
            services.report(reporter, services.Subject(bob.pk), Complaint.ABUSE)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(send, [new_guest(name) for name in "CDEFGHIJ"]))
    assert Case.objects.get().reports.count() == 8


def test_a_bad_report_is_refused_and_keeps_what_was_typed(ann, bob):
    path = bob.get_absolute_url()
    for complaint, note in ("", "my words"), ("ruling", "my words"), ("abuse", "my words" * 126):
        refused = report(ann, path, complaint, note)
        assert (refused.status_code, "my words" in refused.text) == (422, True)
    assert report(bob, path).status_code == 422
    (blocked := new_guest("Cleo")).is_blocked = True
    blocked.save()
    assert client_of(blocked).get(f"{path}/report").status_code == 403
    assert not Case.objects.exists()
    report(ann, path, note="<b>a\x00\r\n" + "b\r\n" * 497)
    assert Report.objects.get().note.startswith("<b>a b b")


def test_every_kind_of_report_counts_towards_one_limit(ann, bob, rate_limits):
    party, club = between(ann, bob), clubs.make_club(ann, "Pyramids")
    line = say(party, bob, "rude")
    club_chat.speak(club.id, ann, "hello")
    for number in range(20):
        assert report(ann, f"/t/{party.id}", note=str(number)).status_code == 302
    refusals = [
        report(ann, bob.get_absolute_url(), note="kept"),
        client_of(ann).post(f"/t/{party.id}", {"action": f"report:{line}"}),
        client_of(ann).post(f"/c/{club.id}", {"action": f"report:{club.lines.get().pk}"}),
    ]
    assert [each.status_code for each in refusals] == [429] * 3
    assert "kept" in refusals[0].text
    assert report(bob, ann.get_absolute_url()).status_code == 302


def test_one_queue_holds_lines_games_people_and_flags_oldest_first(ann, bob, boss):
    party, club = between(ann, bob), clubs.make_club(ann, "Pyramids")
    chat.report(party.id, ann, say(party, bob, "rude"))
    report(ann, f"/t/{party.id}")
    club_chat.speak(club.id, ann, "ruder")
    clubs.join(club.id, bob, club.invite)
    club_chat.report(club.id, bob, club.lines.get().pk)
    report(ann, bob.get_absolute_url())
    report(bob, f"/t/{party.id}")
    subjects = [row.subject for row in boss.get(QUEUE).context["cases"]]
    assert subjects == ["A chat line by Bob", "Ambush · Ann, Bob", "A chat line by Ann", "Bob"]


def test_a_lines_case_shows_what_was_said_around_it_and_is_dealt_with_in_place(ann, bob, boss):
    party = between(ann, bob)
    say(party, ann, "you are slow")
    chat.report(party.id, ann, line := say(party, bob, "<i>rude"))
    url = (case := Case.objects.get()).get_absolute_url()
    shown = boss.get(url).text
    assert re.findall(r'class="quote">(.*?)<', shown) == ["you are slow", "&lt;i&gt;rude"]
    assert ("/silence/" in shown, "/bar/" in shown) == (True, False)
    hide = re.search(rf'href="([^"]*/hide/{line}/[^"]*)"', shown)[1]
    back = boss.post(hide, {"reason": "Unkind"}, follow=True)
    assert (back.redirect_chain[-1][0], 'value="Unkind"' in back.text) == (url, True)
    assert "No cases are waiting" in close(boss, case, "Unkind").text
    assert re.search("boss Closed case .* Reason: Unkind", plain(boss.get(url).text))


def test_each_reporter_is_told_once_and_learns_no_reason(ann, bob, boss):
    cleo, gone = new_guest("Cleo"), new_guest("Gone")
    for reporter, note in (ann, "one"), (ann, "two"), (cleo, ""), (gone, ""):
        report(reporter, bob.get_absolute_url(), note=note)
    delete_identity(gone)
    case = Case.objects.get()
    seen = {"reason": "A private remark", "seen": services.extent(case)}
    assert boss.post(case.get_absolute_url(), seen | {"reason": " "}).context["form"].errors
    first, again = (boss.post(case.get_absolute_url(), seen, follow=True) for _ in range(2))
    assert ("written to the log" in first.text, "already done" in again.text) == (True, True)
    assert MESSAGES in client_of(ann).get("/games").text
    told = client_of(ann).get(MESSAGES).text
    assert (told.count("has dealt with your report"), "private remark" in told) == (1, False)
    assert MESSAGES not in client_of(ann).get("/games").text
    assert [each.memos.count() for each in (cleo, gone, bob)] == [1, 0, 0]


def test_a_case_that_has_grown_is_not_closed_unread(ann, bob, boss):
    report(ann, bob.get_absolute_url())
    seen = services.extent(case := Case.objects.get())
    report(new_guest("Cleo"), bob.get_absolute_url(), note="And this")
    refused = boss.post(case.get_absolute_url(), {"reason": "Fine", "seen": seen}).text
    assert all(each in refused for each in ("More has come in", "And this", 'value="Fine"'))
    assert Case.objects.waiting().count() == 1


def test_a_report_after_the_closing_opens_a_new_case_that_shows_the_old(ann, bob, boss):
    party = between(ann, bob)
    chat.report(party.id, ann, line := say(party, bob, "rude"))
    close(boss, old := Case.objects.get())
    chat.report(party.id, ann, line)
    for page in Case.objects.waiting().get().get_absolute_url(), f"{PEOPLE}{bob.pk}/change/":
        assert f'href="{old.get_absolute_url()}"' in boss.get(page).text
    assert [row.case for row in boss.get(f"{QUEUE}?closed").context["cases"]] == [old]


def test_a_reviewer_reads_every_kind_of_case_and_is_offered_no_act(ann, bob):
    party, reviewer = between(ann, bob, rated=True), signed_in(staff("rita", "Reviewers"))
    chat.report(party.id, ann, say(party.play("Sa1 2:leave"), bob, "rude"))
    for path in f"/t/{party.id}", bob.get_absolute_url():
        report(ann, path, note="Look")
    for case in Case.objects.all():
        shown = reviewer.get(case.get_absolute_url()).text
        assert "rude" in shown
        assert not re.search("/moderate/|/annul/|/people/|Close the case", shown)
        closing = {"reason": "Fine", "seen": services.extent(case)}
        assert reviewer.post(case.get_absolute_url(), closing).status_code == 403
    assert Case.objects.waiting().count() == 3


def test_a_guests_case_joins_that_of_the_account_that_they_sign_in_to(ann, bob, boss):
    for name in "Gil", "Hal":
        report(ann, (guest := new_guest(name)).get_absolute_url(), note=name)
        merge(guest, bob)
    report(ann, bob.get_absolute_url(), note="Bob")
    case = Case.objects.get()
    assert (case.person, case.reports.count()) == (bob, 3)
    delete_identity(bob)
    assert "No cases are waiting" in close(boss, case).text


@pytest.mark.parametrize(
    "about", ["the game", "the opponent", "the admin", "a third, by the opponent", "a line"]
)
def test_an_admin_who_is_playing_reads_nothing_that_could_help_until_the_end(about, boss):
    party, sam, secret = Party("antshouse"), new_guest("Sam"), "Bob has sealed d7"
    bob, playing = party.people[2], promote(party, 1)
    if about == "a line":
        chat.report(party.id, new_guest("Rita"), say(party, sam, secret))
    elif about == "the game":
        report(sam, f"/t/{party.id}", note=secret)
    else:
        pairs = {"the opponent": (sam, bob), "the admin": (sam, party.people[1])}
        reporter, subject = pairs.get(about, (bob, sam))
        report(reporter, subject.get_absolute_url(), note=secret)
    url = Case.objects.get().get_absolute_url()
    pages = [
        url,
        QUEUE,
        "/admin/",
        "/admin/acts/",
        *(f"{PEOPLE}{p.pk}/change/" for p in (sam, bob)),
    ]
    assert not any(secret in playing.get(page).text for page in pages)
    assert secret in boss.get(url).text
    party.play("2:leave")
    assert secret in playing.get(url).text


def flag(person, sign, party):
    figures = {"games": 1, "among": 1, "rounds": 4, "points": 9, "seconds": 99}
    services.raise_flag(person.pk, sign, figures, [party.id])


def test_a_stallers_losses_are_not_offered_for_annulling(ann, bob, boss):
    party = between(ann, bob, rated=True).play("2:leave")
    flag(ann, "short-wins", party)
    flag(bob, "stalling", party)
    offered = ["/annul/" in boss.get(p.cases.get().get_absolute_url()).text for p in (ann, bob)]
    assert offered == [True, False]


def test_a_sign_in_loses_neither_of_two_flags_of_one_sign(ann, bob):
    parties = [between(person, new_guest("Gil")).play("2:leave") for person in (ann, bob)]
    for party in parties:
        flag(party.people[1], "short-wins", party)
    merge(bob, ann)
    kept = [case.flags.get().table_ids for case in ann.cases.waiting()]
    assert kept == [[party.id] for party in parties]

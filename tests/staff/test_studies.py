"""Reporting a study, and what an admin can read of one and do about it."""

import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from icehouse.cases.models import AdminAct, Case
from icehouse.people.guests import new_guest
from icehouse.study.models import SavedGame, Study
from icehouse.study.studies import services
from tests.staff.admins import PEOPLE, plain, promote, signed_in
from tests.support.studies import comment, invite, study_of
from tests.support.tables import Party

pytestmark = pytest.mark.django_db
STUDIES = "/admin/study/study/"


@pytest.fixture
def study(ann, bob):
    study = study_of(Party().play("Sa1 Sb2 2:leave").id, ann, "A rude title")
    comment(study, invite(study, bob), "A rude <comment>", 1)
    return study


def report(study, client=None, **fields):
    answer = (client or Client()).post(f"/study/{study.id}/report", {"complaint": "abuse"} | fields)
    assert answer.url == study.get_absolute_url()
    return Case.objects.waiting().get()


def link(page, words):
    return re.search(rf'href="([^"]*)"[^>]*>{words}<', page.text)[1]


def messages_of(person):
    return plain(signed_in(person).get("/account/messages").text)


def test_reports_gather_in_one_case_whose_evidence_outlives_the_study(study, ann, bob, boss):
    reader = Client()
    assert link(reader.get(study.get_absolute_url()), "Report this study")
    case = report(study, reader)
    comment(study, bob, "Ruder still", 1)
    assert report(study) == case
    services.delete(study, ann)
    assert "A study by Ann" in boss.get("/admin/cases/").text
    page = boss.get(case.get_absolute_url())
    words = plain(page.text)
    assert [words.count(each) for each in ("A rude title", "A rude <comment>", "Ruder")] == [1] * 3
    assert [each.name for each in page.context["standings"]] == ["Ann", "Bob"]
    boss.post(case.get_absolute_url(), {"reason": "Gone", "seen": page.context["extent"]})
    assert "dealt with the study that you reported" in reader.get("/account/messages").text


def test_hiding_is_logged_told_and_undone(study, ann, boss, reviewer):
    case = report(study)
    hide = link(boss.get(case.get_absolute_url()), "Hide the study")
    assert reviewer.post(hide, {"reason": "No"}).status_code == 403
    assert [boss.post(hide, {"reason": "Rudeness"}).url for _ in "12"] == [
        case.get_absolute_url()
    ] * 2
    for path in f"/study/{study.id}", f"/replay/{study.id}.ice", f"/study/{study.id}/report":
        assert signed_in(ann).get(path).status_code == 404
    assert study.id not in signed_in(ann).get("/games").text
    assert re.search("An admin hid the study of yours.*Rudeness", messages_of(ann))
    assert "A rude <comment>" in plain(reviewer.get(f"{STUDIES}{study.id}/change/").text)
    boss.post(link(boss.get(f"{STUDIES}{study.id}/change/"), "Restore the study"), {"reason": "Ok"})
    assert "A rude title" in Client().get(study.get_absolute_url()).text
    assert "An admin restored the study" in messages_of(ann)
    assert [*AdminAct.objects.order_by("pk").values_list("kind", flat=True)] == [
        "hide-study",
        "show-study",
    ]
    assert "Hid a study by Ann" in boss.get("/admin/acts/").text


def test_one_comment_is_hidden_from_its_authors_page_and_shown_again(study, ann, bob, boss):
    def record():
        return Client().get(f"/replay/{study.id}.ice").text

    comment(study, ann, "A kind one", 1)
    page = boss.get(f"{PEOPLE}{bob.pk}/change/")
    assert ("A rude &lt;comment" in page.text, "A kind one" in page.text) == (True, False)
    boss.post(link(page, "Hide"), {"reason": "Rudeness"})
    assert ("A rude <comment>" in record(), "A kind one" in record()) == (False, True)
    assert "An admin hid a comment of yours" in messages_of(bob)
    comment(study, bob, "Sorry", 1)
    show = link(boss.get(f"{STUDIES}{study.id}/change/"), "Show again")
    for _ in range(2):
        boss.post(show, {"reason": "A slip"})
    assert (record().count("A rude <comment>"), record().count("Sorry")) == (1, 1)


def test_the_list_finds_one_by_its_link_or_an_editor(study, bob, boss):
    other = study_of(study.table_id, new_guest("Cy"))

    def found(**query):
        return [each.id for each in boss.get(STUDIES, query).context["cl"].result_list]

    assert "A rude title" in boss.get(STUDIES).text
    assert found() == [other.id, study.id]
    assert found(q=f"http://localhost/study/{other.id}?node=start") == [other.id]
    assert found(q="bob") == found(editors__person=bob.pk) == [study.id]
    assert found(q="rude") == []
    assert boss.get(STUDIES, {"title__startswith": "A"}).status_code == 400


def test_an_admin_who_plays_gets_no_note_early(boss):
    party, voice = Party(rated=True).play("Sa1 Sb2"), new_guest("Voice")
    study = study_of(party.id, voice, "Secret title")
    editor_id = study.editors.get().pk
    first, second = (comment(study, voice, f"Secret {ply}", ply) for ply in (1, 2))
    boss.post(f"{STUDIES}{study.id}/hide-comment/{editor_id}/{first}/", {"reason": "Rude"})
    case = report(study, signed_in(voice), note="Secret note")
    paths = [
        *(STUDIES, f"{STUDIES}{study.id}/change/", f"{STUDIES}{study.id}/hide/"),
        *(case.get_absolute_url(), f"{PEOPLE}{voice.pk}/change/"),
        f"{STUDIES}{study.id}/hide-comment/{editor_id}/{second}/",
        link(boss.get(f"{STUDIES}{study.id}/change/"), "Show again"),
    ]
    player = promote(party, 1)
    assert [path for path in paths if "Secret" not in boss.get(path).text] == []
    assert [path for path in paths if "Secret" in player.get(path).text] == []
    party.play("2:leave")
    assert [path for path in paths if "Secret" not in player.get(path).text] == []


def test_deleting_old_imports_spares_one_that_has_a_study(ann):
    signed_in(ann).post("/analysis/ambush/save?moves=Sa1")
    Client().post("/import", {"record": '[Game "ambush"]\nSb2'})
    call_command("deleteimports", 0, stdout=(said := StringIO()))
    assert "deleted: 1." in said.getvalue()
    assert SavedGame.objects.get() == Study.objects.get().saved_game

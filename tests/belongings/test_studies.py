"""Studies through a merge, a download and a deletion."""

import pytest
from django.test import Client

from games import records
from icehouse.accounts.services import delete_identity, merge
from icehouse.cases import services as cases
from icehouse.cases.models import Case
from icehouse.people.guests import new_guest
from icehouse.rivals import blocks
from icehouse.study.models import SavedGame, Study
from icehouse.study.studies import moderation, services
from tests.belongings.searching import found
from tests.staff.admins import promote, signed_in, staff
from tests.support.downloads import admins_copy, own_copy
from tests.support.studies import comment, delete_line, invite, study_of
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)
MARK = "zyxq"


def test_a_guest_and_an_account_who_both_edit_become_one_editor(ann, bob):
    study = study_of(Party().play("Sa1 Sb2").id, ann)
    comment(study, invite(study, bob), "From the account", 1)
    services.leave(study, bob)
    comment(study, invite(study, guest := new_guest("Gil")), "From the guest", 1)
    own = study_of(study.table_id, guest, "The guest’s own")
    merge(guest, bob)
    page = signed_in(bob).get(study.get_absolute_url())
    visit = page.context["visit"]
    assert visit.editor == visit.reading.presenter == study.editors.get(person=bob)
    assert page.context["comment"] == "From the account\n\nFrom the guest"
    comment(study, bob, "Reworded", 1)
    assert "From the" not in Client().get(study.get_absolute_url()).text
    assert signed_in(bob).get(own.get_absolute_url()).context["write_url"]


def test_the_download_has_their_records_and_words_and_nothing_held_back(ann, bob):
    party = Party(rated=True).play("Sa1 Sb2")
    own, others, hidden = (study_of(party.id, each, f"By {each.name}") for each in (ann, bob, ann))
    comment(own, invite(own, bob), "Bob in hers", line="Sf6")
    comment(others, invite(others, ann), "Ann in his", 1)
    comment(others, bob, "Bob in his", 1)
    comment(hidden, invite(hidden, bob), "Bob in the hidden")
    moderation.hide(hidden.id, staff("mod"), "Rude", hidden=True)
    copy = own_copy(signed_in(ann))
    assert records.read_one(copy.studies).tags["Study"] == "By Ann"
    assert "Bob in hers" in copy.studies
    assert [{"turn": 1, "text": "Ann in his"}] in copy.column("written_in_studies", "comments")
    assert not any(each in copy.text for each in ("Bob in his", "By Bob", "Bob in the hidden"))
    assert " in h" not in admins_copy(promote(party, 1), ann).text
    merge(ann, party.people[2])
    assert "Bob in" not in own_copy(party.client(2)).text


def test_a_deletion_erases_their_words_everywhere_and_passes_on_what_is_shared(ann, bob, work):
    party, admin = Party(rated=True).play("Sa1 Sb2"), staff("mod")
    shared, alone = (study_of(party.id, ann, f"{MARK} title") for _ in range(2))
    moderation.hide(alone.id, admin, "Rude", hidden=True)
    blocks.block(ann, invite(shared, new_guest("Pest")))
    invite(shared, bob)
    invite(others := study_of(party.id, bob), ann)
    for study in shared, others:
        services.rename(study.id, ann, f"{MARK} renamed")
        comment(study, bob, "Bob stays", 1)
        delete_line(study, ann, comment(study, ann, f"{MARK} deleted", line="Sf6"))
        comment(study, ann, f"{MARK} beside his", 1)
        node = comment(study, ann, f"{MARK} hidden", 2)
        editor_id = study.editors.get(person=ann).pk
        moderation.hide_comment(study.id, admin, "Rude", editor_id=editor_id, node=node)
    party.play("Sc3")
    comment(others, ann, f"{MARK} later")
    signed_in(bob).post(f"/study/{others.id}/report", {"complaint": "abuse"})
    assert len(found(MARK)) == 6
    assert "passes to the first of them" in signed_in(ann).get("/account/delete").text
    revision = Study.objects.get(pk=others.pk).revision

    delete_identity(ann)
    work(31)
    assert found(MARK) == {"cases_quote.text"}
    cases.close((case := Case.objects.get()).pk, admin, "Gone", cases.extent(case))
    assert found(MARK) == set()
    assert Study.objects.get(pk=others.pk).revision > revision
    assert {*Study.objects.values_list("pk", "owner")} == {(shared.id, bob.pk), (others.id, bob.pk)}
    for study in shared, others:
        page = signed_in(bob).get(study.get_absolute_url())
        assert "Bob stays" in page.text
        assert page.context["visit"].reading.presenter.person == bob


def test_their_import_stays_as_bare_moves_while_anothers_study_rests_on_it(ann, bob):
    record = f'[Game "ambush"]\n[Event "{MARK}"]\nSa1 Sb2'
    saved_id = signed_in(ann).post("/import", {"record": record}).url.split("/")[2]
    study_of(saved_id, ann)
    his = study_of(saved_id, bob)
    delete_identity(ann)
    assert found(MARK) == set()
    assert "Sa1 Sb2" in Client().get(f"/replay/{his.id}.ice").text.replace("1:", "").replace(
        "2:", ""
    )
    delete_identity(bob)
    assert not SavedGame.objects.exists()

"""Studies under My games."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from icehouse.accounts.services import merge
from icehouse.lobby.sections import PAGE_SIZE
from icehouse.people.guests import new_guest
from icehouse.rivals import blocks
from icehouse.study.models import Study
from icehouse.study.studies import services
from tests.staff.admins import signed_in
from tests.support.studies import invite, study_of
from tests.support.tables import Party
from tests.support.tabs import draw

pytestmark = pytest.mark.django_db


def titles(person, query=""):
    page = signed_in(person).get(f"/games{query}").text
    return re.findall(r'href="/study/\w+"><bdi>(.*?)</bdi>', page)


def test_it_lists_those_that_i_own_or_edit_and_nothing_if_there_are_none(ann, bob):
    assert 'id="studies"' not in signed_in(ann).get("/games").text
    study = study_of(Party().play("Sa1").id, ann, "Corners <b>")
    signed_in(bob).post("/analysis/quicksand/save")
    assert (titles(ann), titles(bob)) == (["Corners &lt;b&gt;"], ["Quicksand study"])
    invite(study, bob)
    assert titles(bob) == ["Quicksand study", "Corners &lt;b&gt;"]
    blocks.block(ann, bob)
    assert titles(bob) == ["Quicksand study"]
    blocks.unblock(ann, bob)
    services.leave(study, bob)
    assert titles(bob) == ["Quicksand study"]
    assert "Corners" not in draw(f"own-studies:{study.id}", bob.pk)[study.id]


@pytest.mark.parametrize("game", ["ambush", "antshouse"])
def test_an_imported_game_is_named_by_its_players(ann, game):
    party = Party(game, 2).play("Sa1 2:leave" if game == "ambush" else "1:Ad1 2:Ad8 2:leave")
    record = signed_in(ann).get(f"/replay/{party.id}.ice").text
    study_of(signed_in(ann).post("/import", {"record": record}).url.split("/")[2], ann)
    assert titles(ann) == ["Ann – Bob"]


def test_a_title_is_held_back_as_its_study_holds_it(settings):
    party, voice = Party(rated=True).play("Sa1"), new_guest("Voice")
    study_of(party.id, voice, "Play b2")
    assert titles(voice) == ["Play b2"]
    settings.CHAT = "phrases"
    assert titles(voice) == ["Ann – Bob"]
    settings.CHAT = "on"
    merge(voice, party.people[2])
    assert titles(party.people[2]) == ["Ann – Bob"]


def test_the_most_studies_cost_what_a_few_do_and_no_tree_or_log_is_read(ann):
    def queries():
        client = signed_in(ann)
        with CaptureQueriesContext(connection) as made:
            client.get("/games")
        return [each["sql"] for each in made]

    table_id = Party().play("Sa1").id
    study_of(table_id, ann)
    few = queries()
    for _ in range(services.MOST_STUDIES - 1):
        Study.objects.create(owner=ann, table_id=table_id).editors.create(person=ann)
    many = queries()
    assert len(many) == len(few)
    assert not any('"notes"' in sql or "tables_entry" in sql for sql in many if "study_" in sql)
    assert len(titles(ann)) == PAGE_SIZE
    assert len(titles(ann, "?show=studies&page=17")) == services.MOST_STUDIES % PAGE_SIZE

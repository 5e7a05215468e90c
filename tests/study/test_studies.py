"""Saving a board, sharing it, and writing in it together."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games import records
from icehouse.lib.topics import person_topic
from icehouse.people.models import Penalty, Person, Sanction
from icehouse.rivals import blocks
from icehouse.study import addresses, notes
from icehouse.study.models import SavedGame, Study
from icehouse.study.studies import services
from icehouse.tables.models import Offer
from icehouse.tables.services import offers
from tests.study.boards import Reader
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

NOTED = '[Game "ambush"] [Seat1 "Ada"] {Watch b3} Sb3! Sc3 (Sa1?? {No [%cal Ra1b2]} Sa2) Md3'


@pytest.fixture
def ada():
    return Reader("/analysis/ambush?moves=Sb3+Sc3", "Ada").save()


def reading(owner):
    return Reader(owner.study.get_absolute_url())


def manage(reader, study, action, **fields):
    return reader.client.post(
        f"/study/{study.id}/manage", {"action": action, **fields}, follow=True
    )


def test_a_stranger_saves_a_board_in_one_press_even_if_it_is_sent_twice():
    board = Reader("/analysis/ambush").play("Sb3").comment("First").step("first").play("Sa1")
    board.client.get("/")
    for _ in range(2):
        landing = board.client.post(board.page.context["save_url"], {"form_id": "1"}).url
    seen = Reader(landing)
    assert (seen.listed, seen.played) == ("Sb3 {First} ( Sa1 )", "1:Sa1")
    assert (Study.objects.count(), Person.objects.count()) == (1, 1)


def test_the_link_for_reading_gives_no_way_to_write(ada):
    reader = reading(ada)
    assertNotContains(reader.page, ada.study.invitation.secret)
    assert reader.page.context["view"].menu is None
    for fields in ({"move": "Sa1"}, {"action": "mark:!"}, {"action": "present"}, {"line": "Sa1"}):
        assert reader.send(**fields).status_code == 403
    stranger = Reader(reader.url, "Eve")
    for action in ("rename", "link:0", "delete"):
        assert manage(stranger, ada.study, action).status_code == 403


def test_a_reader_tries_moves_on_a_board_of_their_own(ada):
    ada.step("previous").play("Sf6")
    own = Reader(f"/replay/{ada.study.id}/try").play("Sa1")
    assert (own.played, ada.reload().listed) == ("1:Sb3 2:Sf6 1:Sa1", "Sb3 Sc3 ( Sf6 )")


def test_a_replaced_link_shuts_out_those_who_had_it_and_keeps_their_words(ada):
    bo, old = ada.invite("Bo").comment("Mine"), ada.page.context["write_url"]
    for _ in range(2):
        manage(ada, ada.study, "link:0")
    assert bo.send(move="Sa1").status_code == 403
    assertContains(bo.client.post(old), "has been replaced", status_code=403)
    assert Study.objects.get().invite_number == 1
    bo.client.post(ada.reload().page.context["write_url"])
    assert bo.reload().comment("Mine again").listed == "Sb3 Sc3 {Mine again}"


def test_opening_the_link_for_writing_changes_nothing(ada):
    assertContains(Client().get(ada.page.context["write_url"]), "Start writing")
    assert ada.study.editors.count() == Person.objects.count() == 1


def test_whoever_the_owner_has_blocked_can_neither_write_nor_join(ada, monkeypatch):
    eve, announced = ada.invite("Eve"), []
    monkeypatch.setattr(blocks, "announce", lambda *topics: announced.extend(topics))
    blocks.block(ada.person, eve.person)
    assert person_topic(eve.person.pk) in announced, "Her open page is told"
    assert eve.send(move="Sa1").status_code == 403
    assert eve.client.post(ada.page.context["write_url"]).status_code == 403


def test_two_who_comment_on_one_move_lose_nothing_and_nor_does_a_second_tab(ada):
    bo, other_tab = ada.invite("Bo"), Reader(ada.url, client=ada.client)
    ada.comment("One")
    bo.comment("Two")
    for _ in range(2):
        other_tab.send(action="comment", text="Three", was="")
    assert reading(ada).listed == "Sb3 Sc3 {One<br><br>Three} {Two}"
    assert bo.send(action=f"uncomment:{ada.page.context['visit'].editor.pk}").status_code == 403
    assert ada.reload().use("uncomment").listed == "Sb3 Sc3 {One<br><br>Three}"


@pytest.mark.parametrize("fields", [{"move": "Sa1"}, {"action": "comment", "text": "Keep"}])
def test_writing_on_a_line_that_another_has_just_deleted_brings_it_back(ada, fields):
    bo = ada.invite("Bo")
    assert ada.use("delete").listed == "Sb3"
    assert bo.press(**fields).listed in ("Sb3 Sc3 Sa1", "Sb3 Sc3 {Keep}")


@pytest.mark.django_db(transaction=True)
def test_edits_that_race_are_all_kept(ada):
    editors = [ada, *(ada.invite(name) for name in ("Bo", "Cy"))]

    def write(number):
        for square in "abcd":
            assert editors[number].send(move=f"S{square}{4 + number}").status_code == 200
        connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, range(3)))
    assert reading(ada).listed.count("S") == 2 + 12


def test_readers_are_shown_the_presenters_move(ada):
    bo = ada.invite("Bo")
    bo.step("first").press("show").play("Sf6")
    assert reading(ada).played == "1:Sb3 2:Sc3", "Bo had wandered off"
    bo.press("present")
    ada.step("previous").press("show")
    assert reading(ada).played == "1:Sf6", "Ada no longer presents"
    ada.open(ada.study.get_absolute_url()).play("Sf5")
    assert reading(ada).page.context["lead"]["name"] == "Ada"
    assert reading(ada).played == "1:Sf6 2:Sf5"


def test_someone_who_is_silenced_publishes_no_words_by_any_way_in(monkeypatch):
    eve = Reader("/analysis/ambush", "Eve").comment("Rude")
    Sanction.objects.create(person=eve.person, penalty=Penalty.SILENCE)
    assert eve.client.post(eve.page.context["save_url"]).status_code == 403
    monkeypatch.setattr(addresses, "MOST_MOVES", 1)
    assert eve.send(move="Sb3").status_code == 403
    assertContains(eve.client.post("/import", {"record": NOTED}, follow=True), "silenced you")
    assert not Study.objects.exists()


def test_limits_on_editors_and_studies(ada, monkeypatch):
    monkeypatch.setattr(services, "MOST_EDITORS", 1)
    monkeypatch.setattr(services, "MOST_STUDIES", 1)
    assertContains(Client().post(ada.page.context["write_url"]), "at most 1 ", status_code=409)
    saving = ada.open("/analysis/ambush").page.context["save_url"]
    assertContains(ada.client.post(saving), "can have 1 ", status_code=409)
    manage(ada, ada.study, "delete")
    assert ada.client.get(ada.study.get_absolute_url()).status_code == 404
    assert ada.client.post(saving).status_code == 302


@pytest.mark.parametrize("mode", ["phrases", "off"])
def test_where_chat_is_restricted_only_staffs_words_show_by_any_route(ada, settings, mode):
    teacher = ada.comment("Rude").invite("Teacher").comment("Good")
    manage(ada, ada.study, "rename", title="Ruder")
    Person.objects.filter(pk=teacher.person.pk).update(is_staff=True)
    settings.CHAT = mode
    for reader in (ada.reload(), reading(ada)):
        assert reader.listed == "Sb3 Sc3 {Good}"
        assertNotContains(reader.page, "Rude")
        assertNotContains(reader.client.get(f"/replay/{ada.study.id}.ice"), "Rude")
    assert ada.send(action="comment", text="Rude").status_code == 403
    assert manage(ada, ada.study, "rename", title="Rude").status_code == 403
    ada.press("mark:!")
    settings.CHAT = "on"
    assert ada.reload().listed == "Sb3 Sc3 ! {Rude} {Good}"


def test_an_import_with_notes_is_its_importers_study_and_downloads_whole(client):
    ada = Reader(client.post("/import", {"record": NOTED}).url, client=client)
    study = Study.objects.get()
    assert ada.listed == "{Watch b3} Sb3 ! Sc3 ( Sa1 ?? {No} Sa2 ) Md3"
    manage(ada, study, "rename", title="Ada’s “best”")
    text = Client().get(f"/replay/{study.id}.ice").text
    assert records.read_one(text).tree == records.read_one(NOTED).tree
    again = Reader(client.post("/import", {"record": text}).url)
    assert (again.listed, again.page.context["title"]) == (ada.listed, "Ada’s “best”")
    bare = client.post("/import", {"record": '[Game "ambush"] [Seat1 "Ada"] Sb3 Sc3 Md3'}).url
    assert bare == f"/replay/{SavedGame.objects.get().pk}/0"
    assert ada.step("last").use("delete").listed.endswith("Sa2 )")


def test_an_import_with_too_many_notes_keeps_its_game_and_says_so(client, monkeypatch):
    monkeypatch.setattr(notes, "MOST_MOVES", 4)
    page = client.post("/import", {"record": NOTED}, follow=True)
    assertContains(page, "without its notes. A study holds at most 4 moves.")
    assert not Study.objects.exists()


def test_notes_outlive_a_takeback_as_a_variation():
    party = Party(bots={2: "easy"}).play("Sb3")
    cy = Reader(f"/replay/{party.id}", "Cy").save().comment("Bold")
    offers.make(party.id, party[1], Offer.TAKEBACK)
    party.play("Sf6")
    assert cy.reload().listed == "Sf6 ( Sb3 {Bold} )"

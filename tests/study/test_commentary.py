"""A study that follows a table, and what its readers may know meanwhile."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from icehouse.study.views import advising
from icehouse.tables.clock import TimeControl
from icehouse.tables.services import opening
from tests.study.boards import Reader
from tests.support.tables import Party
from tests.support.tabs import draw

pytestmark = pytest.mark.django_db

AT_STAKE = ["rated", "event"]


def party_for(kind):
    party = Party(rated=kind == "rated")
    if kind == "event":
        plan = opening.Plan(party.table.position)
        party.id = opening.assign_table(party[1], plan, [*party.people.values()], 60).id
    return party


def commentator(party):
    return Reader(f"/replay/{party.id}/try", "Cy").save()


def rejoin(cy):
    return cy.open(cy.study.get_absolute_url())


def by_every_route(study, client):
    """All that a reader can get of a study, less what differs from one request to the next."""
    base = f"/replay/{study.id}"
    urls = [f"/study/{study.id}", f"/study/{study.id}?as=reel", f"/study/{study.id}?as=record"]
    urls += [base + end for end in ("", "/1", "/9", "/try", ".ice")]
    urls += [
        f"/analysis/ambush?from={study.id}",
        f"/study/{study.id}/write/{study.invitation.secret}",
    ]
    texts = [client.get(url, follow=True).content.decode(errors="replace") for url in urls]
    texts.append(str(draw(f"study:{study.id}")))
    return [re.sub(r'name="(csrfmiddlewaretoken|form_id|name)"[^>]*>', "", text) for text in texts]


def test_the_games_moves_extend_the_main_line_and_take_the_presenter_along():
    party = Party().play("Sb3")
    cy = commentator(party).play("Sa1").step("previous").play("Sc3 Md3").use("promote")
    assert cy.listed == "Sb3 ( Sc3 Md3 ) ( Sa1 )"
    party.play("Sa1")
    reader = Reader(cy.study.get_absolute_url())
    assert (reader.listed, reader.played) == ("Sb3 Sa1 ( Sc3 Md3 )", "1:Sb3 2:Sc3 1:Md3")
    rejoin(cy).step("first").step("last").press("show")
    party.play("Sf6 2:leave")
    assert rejoin(cy).played == "1:Sb3 2:Sa1 1:Sf6 2:leave"
    assert cy.listed == "Sb3 Sa1 ( Sc3 Md3 ) Sf6"


@pytest.mark.parametrize("kind", AT_STAKE)
def test_with_something_at_stake_no_edit_shows_by_any_route_for_two_turns(kind):
    party = party_for(kind).play("Sb3 Sc3")
    cy = commentator(party).comment("Early")
    party.play("Sa1 Sa6")
    reader = Client()
    before = by_every_route(cy.study, reader)
    assert "Early" in before[0]

    rejoin(cy).comment("Play d3").press("draw:d1:d3").press("mark:??").play("Md3")
    cy.step("first").comment("On an old move").press("show")
    cy.client.post(f"/study/{cy.study.id}/manage", {"action": "rename", "title": "Go d3"})
    cy.client.post("/account/name", {"name": "Try d3"})
    assert by_every_route(cy.study, reader) == before

    party.play("Sf1")
    rejoin(cy).comment("Later")
    assert not re.search(
        'd3[^"]*old|Play d3|Go d3|Md3|Later', "".join(by_every_route(cy.study, reader))
    )
    party.play("Sf6")
    seen = Reader(cy.study.get_absolute_url())
    assert seen.listed == "{On an old move} Sb3 Sc3 {Early} Sa1 Sa6 ?? {Play d3} Sf1 ( Md3 ) Sf6"
    assert (seen.page.context["title"], seen.played) == ("Go d3", "")
    party.play("1:leave")
    assert "{Later}" in seen.reload().listed


def test_late_readers_see_the_position_that_the_presenter_drew_on():
    party = Party(rated=True).play("Sb3 Sc3")
    cy = commentator(party).press("draw:d1:d3")
    party.play("Sa1 Sa6")
    seen = Reader(cy.study.get_absolute_url())
    assert (seen.played, len(seen.page.context["view"].shapes)) == ("1:Sb3 2:Sc3", 1)


def test_a_long_commentary_keeps_few_editions():
    party = Party(rated=True).play("Sb3 Sc3")
    cy = commentator(party)
    for move in ["Sa1", "Sa6", "Sf1", "Sf6", "Se1", "Se6"]:
        party.play(move)
        rejoin(cy).comment(move)
    assert cy.study.editions.count() == 2


def test_in_a_slow_game_the_notes_wait_for_the_end():
    party = Party(rated=True, clock=TimeControl.days(3)).play("Sb3")
    cy = commentator(party).comment("Plan")
    party.play("Sc3 Sa1 Sa6 Sf1")
    assert "Plan" not in "".join(by_every_route(cy.study, Client()))
    party.play("2:leave")
    assert "{Plan}" in Reader(cy.study.get_absolute_url()).listed


@pytest.mark.parametrize(
    "plan", [{}, {"rated": True, "clock": TimeControl.days(3)}], ids=["live", "slow"]
)
def test_a_player_cannot_write_in_a_study_of_their_running_game(plan):
    party = Party(**plan).play("Sb3")
    cy, bob = commentator(party), party.client(2)
    assert bob.post(cy.page.context["write_url"]).status_code == 409
    assert bob.post(f"/analysis/ambush/save?from={party.id}").status_code == 409
    cy.study.editors.create(person=party.people[2])  # As a guest's sign-in could bring about.
    assert not bob.get(cy.url).context["visit"].editor
    assert bob.post(cy.url, {"move": "Sa1"}).status_code == 403


@pytest.mark.parametrize("kind", ["casual", *AT_STAKE])
def test_it_has_the_engine_only_with_nothing_at_stake(kind, real_thinkers, monkeypatch):
    monkeypatch.setattr(advising, "THINKING_SECONDS", 0.05)
    cy = commentator(party_for(kind).play("Sb3"))
    (assertNotContains if kind in AT_STAKE else assertContains)(cy.page, "Ask the computer")
    assert cy.send(action="ask").status_code == (409 if kind in AT_STAKE else 200)


@pytest.mark.parametrize("weapons", ["sealed", "open"])
def test_a_commentator_gets_no_secret_move(weapons):
    def served(steps):
        party = Party("antshouse", options={"weapons": weapons}).play("1:Ad1 2:Ad8")
        cy = commentator(party)
        party.play(steps)
        page = rejoin(cy).page.context
        record = cy.client.get(f"/replay/{cy.study.id}.ice").text.replace(party.id, "")
        panel = draw(f"study:{cy.study.id}", cy.person.pk)
        return page["frame"], page["listed"], record, panel["moves"], panel["frame"]

    more = " 2:d7 1:Gd7" if weapons == "open" else ""
    assert served(f"1:d2{more}") == served(f"1:e2{more}")


def test_a_deleted_line_stays_so_when_the_game_takes_it():
    party = Party().play("Sb3")
    cy = commentator(party).play("Sc3").comment("Rude").play("Md3").step("previous").use("delete")
    party.play("Sc3")
    assert rejoin(cy).listed == "Sb3 Sc3"
    assert cy.comment("Polite").listed == "Sb3 Sc3 {Polite}"

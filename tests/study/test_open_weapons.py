"""A step that is fixed shows nowhere in study until its round is shown."""

import pytest
from pytest_django.asserts import assertContains

from games import records
from icehouse.study.views import advising
from icehouse.tables.models import Table
from tests.study.boards import frames, text_of
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

BOARD = "/analysis/antshouse?weapons=open&moves=1:Ad1+2:Ad8"
ROUND = "1:d2 2:d7 1:Gd7 2:pass"
RECORD = '[Game "antshouse"] [Weapons "open"] 1:Ad1 2:Ad8 '


def made(page):
    return " ".join(move for moves in page.context["analysis"].record.made[2:] for move in moves)


def test_on_the_analysis_board_steps_stay_out_of_the_page_and_its_address(client):
    def after(step):
        sealed, pages = "", []
        for move in (step, "d7", "Gd7"):
            page = client.post(BOARD, {"sealed": sealed, "move": move})
            sealed = page.context["visit"].trial.secret
            pages.append(text_of(page).replace(f'"hidden" name="sealed" value="{sealed}"', ""))
        return pages

    assert after("d2") == after("e2")
    page = client.post(BOARD, {"sealed": "1:d2 2:d7 1:Gd7", "move": "pass"}, follow=True)
    assert (made(page), page.context["analysis"].ply) == (ROUND, 5)


@pytest.mark.parametrize("imported", [False, True])
def test_another_weapon_can_be_tried_on_the_same_steps(client, imported):
    url = f"{BOARD}+{ROUND.replace(' ', '+')}"
    if imported:
        url = client.post("/import", {"record": RECORD + ROUND}).url.removesuffix("0") + "5?"
    assert made(client.post(f"{url}&at=4", {"move": "pass"}, follow=True)) == ROUND
    page = client.post(f"{url}&at=4", {"move": "Cc3"}, follow=True)
    assert made(page) == "1:d2 2:d7 1:Gd7 2:Cc3"


def test_an_imported_game_shows_its_steps_only_at_the_turn_that_does(client):
    def shown(moves):
        url = client.post("/import", {"record": RECORD + moves}).url
        return [frame | {"node": ""} for frame in frames(client, url)]

    one, other = shown(ROUND), shown(ROUND.replace("d2", "e2"))
    assert one[:5] == other[:5] == shown("1:d2 2:d7 1:Gd7")
    assert one[5] != other[5]


def test_a_table_in_mid_round_gives_no_step_away(client):
    def served(steps):
        party = Party("antshouse", options={"weapons": "open"}).play(f"Ad1 Ad8 {steps} Gd7")
        base = f"/replay/{party.id}"
        pages = [client.get(base + end, follow=True) for end in ("", "/try")]
        assert pages[1].context["analysis"].ply == 2
        texts = [
            *map(text_of, pages),
            *(client.get(base + end).text for end in ("?as=reel", ".ice")),
        ]
        return [text.replace(party.id, "") for text in texts]

    assert served("1:d2 2:d7") == served("1:e2 2:e7")


def test_play_from_mid_round_starts_before_the_steps(client):
    page = client.get(f"{BOARD}+1:d2+2:d7+1:Gd7")
    assertContains(page, "starts before the moves that are still secret")
    client.post("/new/antshouse", page.context["launch"].fields | {"bot": "easy"})
    assert Table.objects.get().position == records.read_one(RECORD).position


def test_the_computer_advises_on_a_weapon(client, real_thinkers, monkeypatch):
    monkeypatch.setattr(advising, "THINKING_SECONDS", 0.05)
    page = client.post(BOARD, {"action": "ask", "sealed": "1:d2 2:d7"})
    assert page.context["view"].menu.trace(page.context["choice"])


def test_nothing_is_put_on_a_turn_whose_moves_a_table_hides(client):
    party = Party("antshouse", options={"weapons": "open"}).play("Ad1 Ad8 1:d2 2:d7")
    for fields in ({"move": "pass"}, {"action": "draw:a1:a2"}, {"line": "1:pass"}):
        assertContains(
            client.post(f"/replay/{party.id}/3", fields), "still secret", status_code=409
        )

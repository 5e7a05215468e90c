import pytest

from icehouse.people.models import Person
from tests.accounts.visits import register, who
from tests.support.tables import Party

INVISIBLE = ["\u200b", "\u3164 \u2800", "\u202e", "\ufe0f\u00ad"]


def test_a_new_name_shows_at_every_table_and_stays_text(party, ann):
    page = ann.post("/account/name", {"name": " <b>Zoë</b>\n "}, follow=True)
    assert party.table.seating[1].name == "<b>Zoë</b>"
    assert "&lt;b&gt;Zoë" in page.text
    assert "<b>Zoë" not in page.text


@pytest.mark.parametrize("name", ["", "n" * 41, "nul\0", "\u0958" * 40, *INVISIBLE])
def test_a_bad_name_is_explained_and_changes_nothing(party, ann, name):
    page = ann.post("/account/name", {"name": name})
    assert page.status_code == 422
    assert "errorlist" in page.text
    assert party.table.seating[1].name == "Ann"


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_an_invisible_name_is_refused_wherever_one_is_given(client, db, name):
    table = Party(present=1).table
    seat = {"name": name, "invite": table.invite}
    answers = [
        client.post("/new/ambush", {"name": name}),
        client.post(table.invite_path, {"name": name}),
        client.post(f"/api/v1/tables/{table.id}/seats", seat, content_type="application/json"),
    ]
    assert {(each.status_code, "can be seen" in each.text) for each in answers} == {(422, True)}
    assert Person.objects.count() == 1


def test_an_invisible_username_is_refused(ann):
    assert "can be seen" in register(ann, "\u3164").text


def test_a_blocked_player_keeps_their_name(party, ann):
    Person.objects.update(is_blocked=True)
    assert ann.post("/account/name", {"name": "Eve"}).status_code == 403
    assert party.table.seating[1].name == "Ann"


def test_a_stranger_becomes_a_guest_by_choosing_a_name(client, db):
    client.post("/account/name", {"name": "Eve"})
    assert Person.objects.get(pk=who(client)).name == "Eve"


@pytest.mark.parametrize(
    "address",
    ["/sign-in", "/sign-out"]
    + [
        f"/account{page}" for page in ("", "/name", "/password", "/link", "/link/revoke", "/delete")
    ],
)
def test_opening_a_page_changes_nothing(client, ann, address):
    before = list(Person.objects.values())
    assert client.get(address, follow=True).status_code == 200
    assert ann.get(address, follow=True).status_code == 200
    assert list(Person.objects.values()) == before
    assert who(ann)


def test_changes_of_name_have_a_limit_of_their_own(party, ann, rate_limits):
    answers = [ann.post("/account/name", {"name": f"Ann {n}"}) for n in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [429]
    assert "changing your name too often" in answers[-1].text
    assert "changing your name too often" in ann.post("/new/ambush", {"name": "Eve"}).text
    assert party.table.seating[1].name == "Ann 9"
    assert ann.post("/account/name", {"name": "Ann 9"}).status_code == 302
    assert party.client(2).post("/account/name", {"name": "Rob"}).status_code == 302

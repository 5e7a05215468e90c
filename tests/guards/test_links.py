import pytest

from tests.support.tables import Party

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("stuck", [")", ".", "/", ").", "/).", ",", "%22", "%E2%80%A6", "%20"])
def test_a_link_opens_whatever_is_stuck_on_its_end(client, stuck):
    table = Party(present=1).table
    for link in (table.invite_path, f"/t/{table.id}", "/learn", "/api/v1/docs", "/admin/", "/"):
        assert client.get(f"http://testserver{link}{stuck}").get("Location") == link


@pytest.mark.parametrize("stuck", [")", ".", "/", ")."])
def test_a_link_with_a_query_opens_too(client, stuck):
    link = "/analysis/ambush?facing=90"
    assert client.get(link + stuck, follow=True).redirect_chain == [(link, 302)]


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/nowhere.", 404),
        ("//elsewhere.example/.", 404),
        ("/api/v1/tables/abcdefgh.", 404),
        ("/sign-in?next=/admin/", 200),
        ("/admin/login/?q=J.", 200),
    ],
)
def test_other_addresses_are_left_as_they_are(client, address, status):
    assert client.get(f"http://testserver{address}").status_code == status

"""Whatever is sent to a study page, the answer is a page or a refusal with a reason."""

import pytest

from tests.support.tables import Party

pytestmark = pytest.mark.django_db

JUNK = ["", "\0", "-1", "0", "²", "9" * 5000, "9:leave", "1,2:leave", "draw", "{", '[Game "x"]']
FIELDS = {
    "/learn/antshouse/lesson": ("step back", "move pick draft"),
    "/analysis/antshouse": (
        "from ply at moves facing seats route tree node retry as",
        "move sealed pick draft",
    ),
    "/analysis/ambush": ("moves seats position", "move sealed line action"),
    "/import": ("", "record file"),
}


def assert_answered(page):
    assert page.status_code in (200, 302, 404, 409, 422)
    if page.status_code >= 400:
        assert 'role="alert"' in page.text


@pytest.mark.parametrize("path", FIELDS)
def test_junk_in_any_field(client, path):
    asked, posted = FIELDS[path]
    for junk in JUNK:
        for name in asked.split():
            assert_answered(client.get(path, {name: junk}))
        for name in posted.split():
            assert_answered(client.post(path, {name: junk}))


def test_junk_beside_a_good_game(client):
    party = Party().play("Sb3")
    for junk in JUNK:
        for name in ("to", "facing"):
            assert_answered(client.get(f"/replay/{party.id}/0", {name: junk}))
        for name in ("number", "skip"):
            assert_answered(client.post("/import", {"record": '[Game "ambush"]' * 2, name: junk}))
        for verb in ("promote", "delete", "restore", "mark", "draw:a1", "reveal"):
            assert_answered(client.post(f"/replay/{party.id}/1", {"action": f"{verb}:{junk}"}))


@pytest.mark.parametrize(
    "path",
    [
        "/learn/x/rules",
        "/learn/x/lesson",
        "/analysis/x",
        "/review/x",
        "/replay/x/0",
        "/replay/x.ice",
        "/study/x",
    ],
)
def test_what_does_not_exist_is_not_found(client, path):
    assert client.get(path).status_code == 404
    assert client.get(path.replace("x", "a" * 20)).status_code == 404
    assert client.get(path.replace("x", "a" * 16)).status_code == 404

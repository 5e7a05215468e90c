"""Whatever is sent, the answer is a JSON error that names the cause."""

import pytest
from django.db import OperationalError

from tests.api.remote import Remote, refused

UNREADABLE = {
    "cut short": b'{"game": "amb',
    "a form": b"game=ambush",
    "binary": bytes(range(256)),
    "UTF-16": '{"game": "ambush"}'.encode("utf-16"),
    "deep": b"[" * 5000 + b"]" * 5000,
    "NaN": b'{"turn": NaN}',
    "Infinity": b'{"turn": -Infinity}',
    "a lone surrogate": rb'{"name": "\ud800"}',
    "a huge number": b'{"turn": ' + b"9" * 9000 + b"}",
}


@pytest.fixture
def routes(http):
    """Sends a body to every route that takes one."""
    remote = Remote(http)
    under = [f"tables/{remote.id}/{route}" for route in ("seats", "moves", "offers")]
    return lambda body: [
        http.post(route, content=body, headers=remote.headers(1)) for route in ["tables", *under]
    ]


@pytest.mark.parametrize("kind", UNREADABLE)
def test_an_unreadable_body(routes, kind):
    assert all("JSON" in refused(answer, 400) for answer in routes(UNREADABLE[kind]))


@pytest.mark.parametrize("body", [b"[]", b"null", b"3", b'"ambush"'])
def test_a_body_that_is_no_object(routes, body):
    assert all("JSON object" in refused(answer, 422) for answer in routes(body))


@pytest.mark.parametrize("size", [17 * 1024, 5 * 1024 * 1024])
def test_an_oversized_body(routes, size):
    assert all("too large" in refused(answer, 413) for answer in routes(b" " * size))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"game": "chess"}, "There is no game “chess”"),
        ({"game": "\0"}, "There is no game"),
        ({"game": 3}, "“game” must be text."),
        ({"name": "n" * 41}, "the limit is 40 characters"),
        ({"name": "\u200b\u3164"}, "can be seen"),
        ({"seat": 3}, "no free seat 3"),
        ({"seat": 0}, "“seat” is too small."),
        ({"seat": True}, "“seat” must be a whole number."),
        ({"seats": 10**30}, "“seats” is too large."),
        ({"seats": 3}, "number of seats"),
        ({"listed": "yes"}, "“listed” must be true or false."),
        ({"clocks": "none"}, "no option “clocks”"),
        ({"game": "antshouse", "route": "scenic"}, "“route” must be one of"),
        ({"clock": 60}, "“clock” must be a JSON object."),
        ({"clock": {}}, "needs “clock.initial”"),
        ({"clock": {"initial": 9}}, "between 10 seconds"),
        ({"clock": {"initial": 10**400}}, "“clock.initial”"),
        ({"clock": {"initial": 60, "increment": -1}}, "between 0 seconds"),
        ({"clock": {"days": "3"}}, "“clock.days” must be a whole number."),
        ({"challenge": "abc"}, "“challenge” must be a list."),
        ({"challenge": ["\0"]}, "nobody with that id"),
        ({"bots": {"two": "easy"}}, "“bots.two”"),
        ({"bots": {"2": "genius"}}, "level must be one of"),
        ({"bots": {"1": "easy", "2": "easy"}}, "no seat for you"),
    ],
)
def test_a_table_that_cannot_be(http, fields, words):
    assert words in refused(http.post("tables", json={"game": "ambush"} | fields), 422)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "JSON object"),
        ({"move": "Sa1"}, "needs “turn”"),
        ({"turn": "0", "move": "Sa1"}, "“turn” must be a whole number."),
        ({"turn": 0, "move": None}, "“move” must be text."),
        ({"turn": 0, "move": "Sa1", "id": "\0"}, "“id”"),
        ({"turn": 0, "move": "Sa1", "id": "i" * 101}, "“id” is too long."),
    ],
)
def test_a_move_of_the_wrong_shape(http, body, words):
    assert words in refused(Remote(http).ask("POST", "/moves", 1, **body), 422)


def test_a_byte_order_mark_and_control_characters_are_forgiven(http):
    body = '\ufeff{"game": "ambush", "name": "Zoë\\u0000<b>"}'.encode()
    table_id = http.post("tables", content=body).json()["id"]
    assert http.get(f"tables/{table_id}").json()["players"][0]["name"] == "Zoë <b>"


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("address", ["nothing", "tables/", "tables/a/b/c/d", "tables/%00/%ff"])
def test_an_unknown_address(http, method, address):
    refused(http.request(method, address), 404)


@pytest.mark.parametrize("table_id", ["aaaaaaaaaaaa", "%00", "%ff", "a" * 2000], ids=range(4))
def test_an_unknown_table(http, table_id):
    remote = Remote(http)
    remote.id = table_id
    refused(remote.ask("GET"), 404)
    refused(remote.ask("GET", "/record"), 404)
    refused(remote.join(), 404)
    refused(remote.move(1, "Sa1", turn=0), 404)


@pytest.mark.parametrize(
    ("method", "address", "allowed"),
    [("GET", "tables", "POST"), ("PUT", "tables/x", "GET, HEAD"), ("POST", "docs", "GET, HEAD")],
)
def test_a_wrong_method(http, method, address, allowed):
    answer = http.request(method, address)
    assert allowed in refused(answer, 405)
    assert answer.headers["Allow"] == allowed


def test_head_answers_as_get_does_without_the_body(http):
    table = f"tables/{Remote(http).id}"
    for address in (table, f"{table}/record", "tables/aaaaaaaaaaaa", "tables", "openapi.json"):
        got, head = http.get(address), http.head(address)
        assert (head.status_code, head.content) == (got.status_code, b"")
        assert head.headers["Content-Type"] == got.headers["Content-Type"]


def test_a_bad_address_or_query(http):
    remote = Remote(http)
    assert "“turn”" in refused(remote.ask("DELETE", "/moves/last", 1), 422)
    assert "“legal”" in refused(remote.ask("GET", "?legal=perhaps"), 422)
    refused(remote.ask("GET", "?" + "a&" * 2000), 400)


@pytest.mark.parametrize(("fault", "status"), [(OperationalError, 503), (ZeroDivisionError, 500)])
def test_the_sites_own_fault_is_json_and_gives_nothing_away(client, monkeypatch, fault, status):
    def fail(table_id):
        raise fault("private detail")

    monkeypatch.setattr("icehouse.api.routes.find_table", fail)
    assert "private" not in refused(client.get("/api/v1/tables/aaaaaaaaaaaa"), status)

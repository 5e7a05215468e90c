import weakref

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.html import escape
from pytest_django.asserts import assertContains, assertNotContains

from games import records
from icehouse.study.models import SavedGame
from icehouse.study.sources import save_game

pytestmark = pytest.mark.django_db

GOOD = '[Game "ambush"]\n[Seat1 "Zoë <b>\\"Z\\" {1}"]\n1. Sb3 Sc3\n'
BAD = '[Game "ambush"]\n1. Sb3\nLc3\n'


def upload(client, data, **fields):
    return client.post("/import", {"file": SimpleUploadedFile("games.ice", data), **fields})


def test_a_pasted_game_gets_one_address_for_everyone(client):
    first, second = (client.post("/import", {"record": GOOD}).url for _ in range(2))
    assert first == second
    assert SavedGame.objects.count() == 1
    assertContains(client.get(first), escape('Zoë <b>"Z" {1}'))
    again = records.read_one(client.get(first.removesuffix("/0") + ".ice").content)
    assert again.tags["Seat1"] == 'Zoë <b>"Z" {1}'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_the_same_game_in_any_encoding(client, encoding):
    data = GOOD.replace("\n", "\r\n").encode(encoding)
    assert upload(client, data).url == client.post("/import", {"record": GOOD}).url


def test_a_bad_record_is_explained_and_kept(client):
    page = client.post("/import", {"record": BAD})
    assertContains(page, "Game 1, line 3, at “Lc3”", status_code=422)
    assertContains(page, escape(BAD), status_code=422)
    assert not SavedGame.objects.exists()


def test_only_the_game_that_is_picked_is_refereed(client):
    page = upload(client, (BAD + GOOD).encode())
    assertContains(page, "Pick one")
    assertNotContains(page, 'role="alert"')
    text = page.context["text"]
    assert client.post("/import", {"record": text, "number": 2}).status_code == 302
    assertContains(client.post("/import", {"record": text, "number": 1}), "Lc3”", status_code=422)
    assertContains(
        client.post("/import", {"record": text, "number": 3}), "no game", status_code=422
    )


def test_many_games_are_listed_in_pages(client):
    page = client.post("/import", {"record": GOOD * 120, "skip": 100}).context
    assert [heading.number for heading in page["headings"]] == list(range(101, 121))
    assert (page["earlier"], page["later"]) == (50, None)


def test_too_much_is_refused_with_the_limit_and_loses_nothing(client):
    huge = GOOD + " " * records.MAX_BYTES
    assertContains(client.post("/import", {"record": huge}), "limit of 1000 kB", status_code=422)
    page = upload(client, huge.encode(), record=BAD)
    assertContains(page, "limit of 1000 kB", status_code=422)
    assert page.context["text"] == BAD


def test_past_the_rate_limit_the_text_is_kept(client, rate_limits):
    for _ in range(120):
        assert client.post("/import", {"record": GOOD}).status_code == 302
    assertContains(client.post("/import", {"record": GOOD}), escape(GOOD), status_code=429)


@pytest.mark.parametrize("pasted", [GOOD, ""])
@pytest.mark.parametrize(
    ("data", "refusal"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\xff" * 9, "In the file: This is not text in UTF-8"),
        (b"Dear Sir,", "“games.ice” is not a game record"),
        (b"", "“games.ice” is not a game record"),
    ],
)
def test_a_wrong_file_is_named_and_never_reaches_the_box(client, data, refusal, pasted):
    page = upload(client, data, record=pasted)
    assertContains(page, refusal, status_code=422)
    assert page.context["text"] == pasted


def test_a_file_leaves_pasted_text_alone(client):
    page = upload(client, BAD.encode(), record=GOOD)
    assertContains(page, "In the file: Game 1, line 3", status_code=422)
    assert page.context["text"] == GOOD

    page = upload(client, (BAD + GOOD).encode(), record="notes")
    form = {"record": page.context["text"], "listed": page.context["listed"], "number": 2}
    assert form["record"] == "notes"
    assert client.post("/import", form).url == client.post("/import", {"record": GOOD}).url


@pytest.mark.parametrize(
    ("record", "warnings"),
    [
        ('[Game "ambush"] [Result "1"] Sb3', 1),
        ('[Game "antshouse"] 1:Ad1 2:Ad8 1:d2', 1),
        ('[Game "ambush"] [Result "1"] Sb3 2:leave', 0),
        ('[Game "ambush"] Sa1! Sb1?? *', 0),
    ],
)
def test_what_an_import_drops_is_told(client, record, warnings):
    page = client.post("/import", {"record": record}, follow=True)
    assert page.context["steps"]["last"]
    assert len(page.context["messages"]) == warnings


def test_only_so_much_of_imports_stays_in_memory(monkeypatch):
    monkeypatch.setattr("icehouse.study.sources._CHARACTERS_KEPT", 10_000)
    ties = "1:Ad1 2:Ad8 1:d2,Ch4 2:d7,Ch4 " + "1:rock 2:rock " * 400
    texts = (f'[Game "antshouse"] [Seat1 "{name}"] {ties}' for name in ("Ann", "Bob"))
    ends = [weakref.ref(save_game(records.read_one(text)).record.position) for text in texts]
    assert [end() is not None for end in ends] == [False, True]


@pytest.mark.parametrize("piece", ["! ", "()", "(", "{}", ";", "1."])
def test_a_flood_of_what_is_skipped_is_refused_by_a_stated_limit(client, piece):
    flood = '[Game "ambush"]\n' + piece * 490_000
    for page in (client.post("/import", {"record": flood}), upload(client, flood.encode())):
        assertContains(page, "in a game is limited to 50000", status_code=422)


@pytest.mark.parametrize("flood", ['[Game ""]' * 100_000, (GOOD + "! " * 20_000) * 20], ids=len)
def test_a_flood_spread_over_many_games_is_refused_too(client, flood):
    page = client.post("/import", {"record": flood, "number": 99_999})
    assertContains(page, "Split this one into smaller files", status_code=422)


def test_a_full_file_of_real_games_is_read_to_its_end(client):
    game = '[Game "ambush"]\nSa1 Sf6 Sb1 Se6 Ma2 Mf5 Mb2 Me5 La3 Lf4\n'
    count = records.MAX_BYTES // len(game)
    assert upload(client, (game * count).encode(), number=count).status_code == 302


def test_large_records_have_a_rate_limit_that_spares_usual_ones(client, rate_limits):
    large = GOOD + " " * (records.MAX_BYTES - len(GOOD.encode()))
    statuses = [client.post("/import", {"record": large}).status_code for _ in range(9)]
    assert statuses == [302] * 8 + [429]
    assert client.post("/import", {"record": GOOD}).status_code == 302


@pytest.mark.parametrize("path", ["/import", "/sign-in"])
def test_a_form_that_is_costly_to_decode_is_refused_by_its_size(path):
    client, kind = Client(enforce_csrf_checks=True), "application/x-www-form-urlencoded"
    page = client.post(path, "record=" + "%" * 200_000, content_type=kind)
    assertContains(page, "A form may hold at most 128 kB", status_code=413)

"""Words that nobody marked for translation: they read the same in English as in French."""

import json
import re
from html.parser import HTMLParser

import pytest

from games import all_games
from tests.staff.admins import LIST, eventful, signed_in, staff
from tests.support.tables import NAMES, Party

pytestmark = pytest.mark.django_db

GAMES = [game.key for game in all_games()]
SAME_IN_FRENCH = {
    *NAMES,
    *(game.title for game in all_games()),
    *("Icehouse", "English", "Français", "Polski", "API", "CSV", "UTC"),
    *(
        "Admin",
        "Animation",
        "Administration",
        "Clubs",
        "Collisions",
        "Expert",
        "Minutes",
        "Score",
        "Site",
        "Table",
        "Tables",
    ),
    *("capture", "captures", "min", "sandwich", "table", "tables"),
    *("Robert", "Stray", "Wrong", "mod", "phone", "root", "rude"),  # People typed these.
}
# Names, and words that French or Polish spells as English does.
SHARED_WORDS = {
    "looney",
    "labs",
    "pyramids",
    "animation",
    "duel",
    "secret",
    "link",
    "lobby",
    "same",
    "place",
    "question",
}
_WORD = re.compile(r"[^\W\d_]{3,}")
_SPOKEN = {"alt", "aria-label", "aria-description", "placeholder", "title", "data-done"}
_UNREAD = {"code", "kbd", "script", "style", "textarea"}
# Addresses, squares, moves, records' tags and tables' ids.
_NOT_WORDS = re.compile(r'\S*(://|\d)\S*|\[\w+ "|\b[a-z]{12}\b')


class Texts(HTMLParser):
    """Each piece of a page that is shown or read aloud."""

    def __init__(self, html):
        super().__init__()
        self.found = set()
        self._reading = True
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self._reading = tag not in _UNREAD
        self.found |= {value for name, value in attrs if name in _SPOKEN and value}
        meta = dict(attrs)
        if re.search("title|description|alt", meta.get("property") or meta.get("name") or ""):
            self.found.add(meta.get("content", ""))

    def handle_endtag(self, tag):
        self._reading = True

    def handle_data(self, data):
        if self._reading:
            self.found.add(data.strip())


@pytest.fixture(autouse=True)
def _in_august(time_machine):
    """French shortens some months as English does."""
    time_machine.move_to("2026-08-15 12:00+00:00")


def untranslated(client, *paths):
    found = []
    for path in paths:
        english, french = (
            client.get(path, headers={"Accept-Language": language}, follow=True)
            for language in ("en", "fr")
        )
        assert english.status_code == (404 if path == "/nowhere" else 200), path
        for text in Texts(english.text).found & Texts(french.text).found:
            if set(_WORD.findall(_NOT_WORDS.sub("", text))) - SAME_IN_FRENCH:
                found.append(f"{path}: {text}")
    return "\n".join(found)


def test_the_pages_around_the_games(client):
    paths = ["/", "/lobby", "/games", "/learn", "/import", "/account", "/sign-in", "/nowhere"]
    assert untranslated(client, *paths) == ""
    Party(listed=True, open_to_anyone=True, present=1)
    player = Party(listed=True).play("Sa1 Sb2").client(1)
    assert untranslated(player, *paths, "/sign-out", "/account/delete") == ""


@pytest.mark.parametrize("game", GAMES)
def test_learning_a_game(client, game):
    steps = [f"/learn/{game}/lesson?step={step}" for step in range(1, 11)]
    steps += [f"/learn/{game}/strategy?step={step}" for step in (1, 99)]
    assert untranslated(client, f"/learn/{game}/rules", f"/analysis/{game}", *steps) == ""


@pytest.mark.parametrize("game", GAMES)
def test_a_table_from_its_invite_to_its_replay(client, game):
    waiting, party = Party(game, present=1), Party(game)
    invite = f"/join/{waiting.id}/{waiting.table.invite}"
    assert untranslated(client, f"/new/{game}", invite, f"/t/{party.id}") == ""
    assert untranslated(waiting.client(1), f"/t/{waiting.id}") == ""
    assert untranslated(party.client(1), f"/t/{party.id}") == ""
    party.play_out()
    assert untranslated(party.client(1), f"/t/{party.id}", f"/replay/{party.id}/3") == ""


def everything_shown(party, language):
    """The texts of each seat's page and a spectator's, with the lines that the board narrates."""
    texts, headers = set(), {"Accept-Language": language}
    for seat in (*party.people, None):
        texts |= Texts(party.client(seat).get(f"/t/{party.id}", headers=headers).text).found
    told = party.client().get(f"/t/{party.id}/state/{party.table.ply}", headers=headers).json()
    return texts | {line for _kind, line, *_rest in json.loads(told["events"])["events"]}


def vocabulary(texts):
    return {word for text in texts for word in _WORD.findall(_NOT_WORDS.sub("", text).lower())}


DUEL = "1:Ad1 2:Ad8 3:Aa3 1:d2 2:d7 3:b3 1:d3 2:d6 3:b4 1:d4 2:d5 3:b5"
THROWS = "1:scissors 2:scissors 1:paper 2:rock 1:Pf5 3:leave"


@pytest.mark.parametrize(
    ("game", "seats", "options", "earlier", "moves"),
    [
        ("ambush", 2, {}, "Sb3 Sc3", "Md3 S/NE90 1:leave"),
        ("quicksand", 2, {}, "Sa1/NE90 Lb1/NE90", "Sf1/SE90 2:leave"),
        ("antshouse", 3, {}, DUEL, f"1:e4,Wa8 2:e4 3:b6 {THROWS} 2:leave"),
        (
            "antshouse",
            3,
            {"weapons": "open"},
            "1:Ad1 2:Ad8 3:Aa3",
            "1:d2 2:d7 3:b3 Gd7 pass 3:leave",
        ),
    ],
)
def test_a_game_with_a_duel_and_a_departure(game, seats, options, earlier, moves):
    """Word by word, since one English word can hide in a translated sentence."""
    party = Party(game, seats, options).play(earlier)
    shown = {language: set() for language in ("en", "fr", "pl")}
    for move in moves.split():
        party.play(move)
        for language, texts in shown.items():
            texts |= everything_shown(party, language)
    english = vocabulary(shown.pop("en")) - vocabulary(SAME_IN_FRENCH) - SHARED_WORDS
    assert {language: english & vocabulary(texts) for language, texts in shown.items()} == {
        "fr": set(),
        "pl": set(),
    }


def test_the_admin():
    party, admin = eventful(), signed_in(staff("root", is_superuser=True))
    assert untranslated(admin, "/admin/", LIST, f"{LIST}{party.id}/change/") == ""

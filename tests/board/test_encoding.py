import json

import pytest
from django.utils import translation

from games import all_games
from games.phrases import say
from games.scene import Journey, Piece, Pile, Sketch
from icehouse.board import encode_events, encode_menu, encode_sketches, fragments, tell
from tests.board.stage import after


def spelt(menus, index=0):
    for _, _, text, _, _, _, *then in menus[index][1]:
        yield from (text + rest for rest in (spelt(menus, *then) if then else [""]))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_an_encoded_menu_has_every_move_and_just_the_drawings_it_needs(game):
    position, _ = after(game.key, game.sample)
    menu = position.menu(position.awaited[0])
    document = json.loads(encode_menu(menu))
    assert list(spelt(document["menus"])) == list(menu.moves())
    sketches = [choice[4] for _, choices in document["menus"] for choice in choices]
    drawn = [pair for each in sketches for pair in each.get("piles", []) + each.get("tokens", [])]
    assert {name for _, name in drawn if name} == set(document["art"])


def test_a_shared_menu_is_sent_once():
    menu = after("quicksand")[0].menu(1)
    sizes, coasters = 3, 4
    assert len(json.loads(encode_menu(menu))["menus"]) == 1 + sizes + 1 + coasters


def test_events_carry_their_words_and_drawings():
    _, events = after("ambush", "Sb3")
    document = json.loads(encode_events(events))
    [(kind, line, sketch, seats)] = document["events"]
    [(square, name)] = sketch["piles"]
    assert (kind, line, square) == ("place", str(events[0].phrase), "b3")
    assert "#pyramid-1" in document["art"][name]
    assert seats == [1]


def test_a_story_names_players_and_their_names_stay_text():
    _, events = after("ambush", "Sb3")
    names = {1: '<b>"Ann'}.get
    assert json.loads(encode_events(events, names))["events"][0][1].startswith('<b>"Ann ')
    html = tell(events[0].phrase, names)
    assert "&lt;b&gt;&quot;Ann" in html
    assert "#emblem-1" in html


def test_a_sketch_names_the_piece_that_travels_also_once_it_has_been_stored():
    ants = Piece("ant", 1), Piece("ant", 2)
    paths = (Journey(("d3", "d4"), ants[0]), ("d5", "d4"), ("a1", "a2"))
    sketch = Sketch(piles=(("d4", Pile(ants, say("Two ants"))),), paths=paths)
    stored = Sketch.load(json.loads(json.dumps(sketch.dump())))
    assert stored == sketch
    assert stored.travellers() == (*ants, None)
    [encoded] = json.loads(encode_sketches([stored]))["sketches"]
    assert encoded["travellers"] == ["ant-1", "ant-2", None]


def test_a_move_changes_only_the_fragments_that_it_touches():
    before, later = (
        fragments(position.scene(), events)
        for position, events in (after("ambush", "Sb3"), after("ambush", "Sb3 Se5"))
    )
    assert before.keys() == later.keys()
    changed = {key for key in before if before[key] != later[key]}
    assert changed == {"e5", "stash:2", "marks", "caption"}


def test_each_language_has_its_own_cache(monkeypatch):
    monkeypatch.setattr(translation, "gettext", lambda text: f"({translation.get_language()})")
    position, events = after("ambush", "Sb3")
    for language in ("eo", "cy"):
        with translation.override(language):
            assert f"({language})" in fragments(position.scene())["b3"]
            assert f"({language})" in encode_menu(position.menu(2))
            assert f"({language})" in encode_events(events)

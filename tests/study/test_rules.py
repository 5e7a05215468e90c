import re
from pathlib import Path

import pytest
from django.template import Context, Template
from django.template.loader import get_template
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

import games
from games.records import RecordError
from tests.fourth_game.three_in_a_row import ThreeInARow

DESIGNERS = {
    "ambush": "Jason Spears and Erik Oosterwal",
    "quicksand": "Erik Oosterwal",
    "antshouse": "Olle Johansson and Martin Ackerfors",
}
LICENCES = {
    "ambush": "the licence CC BY-NC-SA 3.0.",
    "quicksand": "the licence CC BY-NC-SA 3.0.",
    "antshouse": "a Creative Commons licence.",
}


def labels(html):
    return re.findall(r'<figure class="figure"><div[^>]* aria-label="([^"]*)"', html)


def figure(arguments):
    template = Template(f"{{% load rules %}}{{% figure {arguments} %}}Look{{% endfigure %}}")
    return template.render(Context({"game": games.game("ambush")}))


@pytest.mark.parametrize("key", DESIGNERS)
def test_a_rules_page_draws_every_diagram_and_gives_credit(client, db, key):
    source = Path(get_template(f"rules/{key}.html").origin.name).read_text(encoding="utf-8")
    page = client.get(f"/learn/{key}/rules")
    assert len(labels(page.text)) == source.count("{% figure ") >= 5
    for words in (DESIGNERS[key], LICENCES[key], "are our own", "Looney Labs", "Ruling"):
        assertContains(page, words)
    assertContains(page, "Writing moves")


@pytest.mark.django_db
def test_learn_says_what_each_game_needs_and_leads_to_its_lessons(client, db):
    page = client.get("/learn")
    for game in games.all_games():
        assertContains(page, f"</dt><dd>{game.equipment}</dd>", count=1)
        for name in ("lesson", "strategy", "rules"):
            assertContains(page, f'href="/learn/{game.key}/{name}"')


def test_the_variants_have_the_names_that_a_table_gives_them(client, db):
    page = client.get("/learn/antshouse/rules")
    for option in games.game("antshouse").options:
        for _value, name in option.values[1:]:
            assertContains(page, f">{name}</h3>")


def test_antshouse_shows_each_weapon_at_work(client, db):
    shown = " ".join(labels(client.get("/learn/antshouse/rules").text))
    for effect in ("cone lands on f4", "washes Blue to f6", "glass", "burns"):
        assert effect in shown


def test_a_diagram_is_described_by_what_the_rules_did():
    assert "1 + 2 beats 1" in labels(figure('"Sb3 Sc3" then="Md3"'))[0]


def test_a_diagram_that_the_rules_refuse_cannot_be_drawn():
    with pytest.raises(RecordError):
        figure('"Lb3"')
    with pytest.raises(ValueError, match="nothing to draw"):
        figure('"" then="Sb3" only="capture"')


def test_a_game_with_no_page_and_no_lesson_gets_its_summary(client, db, monkeypatch):
    game = ThreeInARow()
    monkeypatch.setitem(games.registry._GAMES, game.key, game)
    assertContains(client.get(f"/learn/{game.key}/rules"), str(game.summary))
    for name in ("lesson", "strategy"):
        assertRedirects(client.get(f"/learn/{game.key}/{name}"), f"/learn/{game.key}/rules")
    assertContains(client.get("/learn"), game.title)
    assertNotContains(client.get("/learn"), f"/learn/{game.key}/lesson")

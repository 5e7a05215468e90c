"""The script that keeps the catalogues, tried on a tiny project."""

import polib
import pytest

from scripts._catalogues import collect, faults, merge
from tests.support.programs import program

SOURCES = {
    "games/words.py": 'say("{who} wins"); say_count("One pip", "{count} pips", 2); print("No")',
    "icehouse/words.py": '_("Hello, %(name)s"); pgettext("verb", "Play")',
    "templates/page.html": "{% blocktranslate %}<b>Go</b>{% endblocktranslate %} Unmarked",
}
FRENCH = {
    "{who} wins": "{who} gagne",
    "One pip": {0: "Un point", 1: "{count} points"},
    "Hello, %(name)s": "Bonjour, %(name)s",
    "Play": "Jouer",
    "<b>Go</b>": "<b>Allez</b>",
}


def translate(catalogue, english, french):
    field = "msgstr_plural" if isinstance(french, dict) else "msgstr"
    setattr(catalogue.find(english), field, french)


@pytest.fixture(scope="module")
def strings(tmp_path_factory):
    program("xgettext")
    root = tmp_path_factory.mktemp("project")
    for name, text in SOURCES.items():
        (root / name).parent.mkdir()
        (root / name).write_text(text)
    return collect(root)


@pytest.fixture
def catalogue(strings):
    catalogue = merge(strings, polib.POFile(), "fr")
    for english, french in FRENCH.items():
        translate(catalogue, english, french)
    assert list(faults(strings, catalogue, "fr")) == []
    return catalogue


def test_marked_strings_are_collected_from_rules_site_and_templates(strings):
    assert [entry.msgid for entry in strings] == list(FRENCH)
    assert strings.find("Play").msgctxt == "verb"
    assert strings.find("One pip").msgid_plural == "{count} pips"


@pytest.mark.parametrize(
    ("english", "french", "fault"),
    [
        ("Play", "", "missing"),
        ("One pip", {0: "", 1: ""}, "missing"),
        ("One pip", {0: "Un point", 1: ""}, "wrong number of plural forms"),
        ("One pip", {0: "Un point"}, "wrong number of plural forms"),
        ("One pip", {0: "Un point", 1: "Des points"}, "blanks or tags differ"),
        ("One pip", {0: "{nombre} point", 1: "{count} points"}, "blanks or tags differ"),
        ("{who} wins", "{qui} gagne", "blanks or tags differ"),
        ("{who} wins", "{who} gagne }", "blanks or tags differ"),
        ("Hello, %(name)s", "Bonjour", "blanks or tags differ"),
        ("Hello, %(name)s", "Bonjour, %(name)d", "blanks or tags differ"),
        ("Hello, %(name)s", "100 % %(name)s", "blanks or tags differ"),
        ("<b>Go</b>", "<b>Allez", "blanks or tags differ"),
    ],
)
def test_a_bad_translation_is_named(strings, catalogue, english, french, fault):
    translate(catalogue, english, french)
    assert list(faults(strings, catalogue, "fr")) == [f"{fault}: {english}"]


def test_a_string_that_was_never_collected_is_missing(strings, catalogue):
    catalogue.remove(catalogue.find("Play"))
    assert list(faults(strings, catalogue, "fr")) == ["missing: Play"]


def test_a_guess_is_a_fault_even_after_an_update(strings, catalogue):
    catalogue.find("Play").flags.append("fuzzy")
    assert list(faults(strings, merge(strings, catalogue, "fr"), "fr")) == ["fuzzy: Play"]


@pytest.mark.parametrize("commented_out", [False, True])
def test_an_unused_string_is_a_fault_until_an_update_drops_it(strings, catalogue, commented_out):
    catalogue.append(polib.POEntry(msgid="Gone", msgstr="Parti", obsolete=commented_out))
    assert list(faults(strings, catalogue, "fr")) == ["obsolete: Gone"]
    assert list(faults(strings, merge(strings, catalogue, "fr"), "fr")) == []


def test_another_rule_for_plurals_is_a_fault(strings, catalogue):
    catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
    assert list(faults(strings, catalogue, "fr")) == ["wrong rule for plurals"]

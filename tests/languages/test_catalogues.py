"""Each catalogue is a whole and current translation. `scripts/translations.py` updates them."""

import re

import polib
import pytest
from django.conf import settings

from scripts._catalogues import PLURAL_RULES, catalogue_path, collect, faults
from tests.support.programs import program

each_language = pytest.mark.parametrize("language", PLURAL_RULES)


@pytest.fixture(scope="module")
def strings():
    program("xgettext")
    return collect()


def translations(catalogue):
    return {
        (entry.msgctxt, entry.msgid): entry.msgstr_plural or entry.msgstr for entry in catalogue
    }


def test_every_language_on_offer_has_a_catalogue():
    assert {code for code, _name in settings.LANGUAGES} == {"en", *PLURAL_RULES}


@each_language
def test_every_string_in_the_source_is_translated(strings, language):
    assert list(faults(strings, polib.pofile(catalogue_path(language)), language)) == []


@each_language
def test_the_compiled_catalogue_says_what_the_written_one_does(language):
    path = catalogue_path(language)
    written, compiled = polib.pofile(path), polib.mofile(path.with_suffix(".mo"))
    assert translations(compiled) == translations(written.translated_entries())
    assert compiled.metadata == written.metadata


def test_french_has_curly_apostrophes_and_no_line_can_start_with_punctuation():
    forms = [
        form
        for entry in polib.pofile(catalogue_path("fr"))
        for form in entry.msgstr_plural.values() or [entry.msgstr]
    ]
    assert [form for form in forms if re.search(r"'| [:;!?»]|« ", form)] == []

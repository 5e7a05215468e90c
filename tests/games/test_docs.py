"""The examples in the package's docstrings, and in its pages of the manual, really run."""

import doctest
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import games

DOCS = Path(__file__).parents[2] / "docs"
MODULES = [games.__name__, *(each.name for each in pkgutil.walk_packages(games.__path__, "games."))]
EXAMPLES = [
    test
    for name in MODULES
    for test in doctest.DocTestFinder().find(import_module(name))
    if test.examples
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_docstring(example):
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("page", ["rules-library.md", "records.md"])
def test_page(page):
    # A fence would otherwise be read as the last line of an example's output.
    text = (DOCS / page).read_text(encoding="utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted
    assert not failed

"""The manual's links lead somewhere, and it lists the whole API."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from icehouse.routing import SOCKETS
from tests.support.programs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def rendered(page):
    return MarkdownIt().enable("table").render(page.read_text("utf-8"))


def anchors(page):
    """GitHub's: each heading in lower case, less its punctuation, with hyphens for spaces."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", rendered(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def links(page):
    """Each relative link or image, as a file and an anchor."""
    for link in map(urlsplit, re.findall(r'<\w+ (?:href|src)="(.*?)"', rendered(page))):
        if not link.scheme:
            yield (page.parent / (unquote(link.path) or page.name)).resolve(), link.fragment


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {file for file, _anchor in links(readme)} == {readme}


def test_the_api_page_lists_exactly_the_routes_of_the_api(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    routes += [f"/{socket.pattern}" for socket in SOCKETS if "api/" in str(socket.pattern)]
    expected = {re.sub(r"{\w+}|<\w+>", "ID", route).replace("/api/v1/", "") for route in routes}

    manual = (ROOT / "docs" / "api.md").read_text("utf-8").replace("/TURN", "/ID")
    assert set(re.findall(r"^\| `([A-Z]+ \S+|\S+/stream)` \|", manual, re.M)) == expected

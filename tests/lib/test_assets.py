import gzip
import re

from django.test import Client

from icehouse.lib.assets import module_graph
from tests.support.lag import LATE_MODULES
from tests.support.programs import ROOT
from tests.support.tables import Party

#: Looser than the site's own pattern, so that a form of import which that misses fails here.
STATIC_IMPORT = r"""^[^/*\n]*\b(?:from|import)\s*["']([^"']+\.js)["']"""

#: A browser fetches six files in a round trip, so these decide how soon a cold board is live.
MOST_FILES, MOST_BYTES = 44, 70_000


def files(page):
    return set(re.findall(r'"/static/\w+/([^"]+\.(?:js|css))"', page.text))


def late_modules():
    return {f"js/table/{path[2:]}" for path in LATE_MODULES if path.startswith("./")}


def test_every_import_of_every_script_is_found():
    for script in (ROOT / "static/js").rglob("*.js"):
        graph = module_graph(script.relative_to(ROOT / "static").as_posix())
        imported = re.findall(STATIC_IMPORT, script.read_text("utf-8"), re.M)
        for relative in imported:
            assert (script.parent / relative).resolve() in {ROOT / "static" / f for f in graph}


def test_an_invite_fetches_what_the_table_needs(db):
    client, path = Client(), Party(present=1).table.invite_path
    invite, table = client.get(path), client.post(path, {"name": "Bob"}, follow=True)
    assert {"js/board/drags.js", "css/play.css"} <= files(table)
    assert files(table) - files(invite) == set()
    assert files(invite) - files(table) == late_modules()


def test_a_board_waits_for_few_files(client, db):
    table = client.post(Party(present=1).table.invite_path, {"name": "Bob"}, follow=True)
    needed = files(table) - {"css/no-scripts.css", "js/notices/main.js"}
    assert len(needed) <= MOST_FILES
    sizes = (len(gzip.compress((ROOT / "static" / name).read_bytes())) for name in needed)
    assert sum(sizes) <= MOST_BYTES


def test_a_late_module_imports_only_what_its_page_has():
    """A browser never asks again for an import that failed, so it could not be tried again."""
    assert late_modules()
    for name in late_modules():
        assert set(module_graph(name)) - set(module_graph("js/table/page.js")) == {name}


def test_only_a_page_with_a_game_to_play_waits_for_its_layout(client, db):
    tables = [Party(present=1).table.invite_path, Party().table.get_absolute_url()]
    for path in ("/", "/lobby", "/learn", "/learn/ambush/lesson", "/analysis/ambush", *tables):
        page = client.get(path).text
        links = re.findall(r'<link rel="stylesheet" href="[^"]*/play\.css">', page)
        assert len(links) == ('class="play__board"' in page), path

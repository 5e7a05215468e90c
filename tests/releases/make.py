"""Keeps what a release made and promised, for every later one to be tested against.

    git worktree add /tmp/release TAG && python -m tests.releases.make /tmp/release VERSION

The site is filled through its pages and API alone. Its key and secrets guard nothing else.
"""

import json
import os
import re
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import django
import httpx

from tests.releases.community import fill_community
from tests.releases.visitor import Visitor, play_out
from tests.support.mail import MailServer
from tests.support.programs import wait_until
from tests.support.servers import Server
from tests.support.services import Postgres, dump

GAMES = ("ambush", "quicksand", "antshouse")
PASSWORD = "three pyramids high"
DOCUMENTED = ("docs/rules-library.md", "docs/records.md", "docs/api.md", "docs/bot.py")
SOMEONE_ELSES_GAME = "tests/fourth_game/three_in_a_row.py"
PUBLIC_NAMES = """
import importlib, json
modules = map(importlib.import_module, ("games", "games.bots", "games.records"))
print(json.dumps({
    each.__name__: {name: getattr(getattr(each, name), "_fields", None) for name in each.__all__}
    for each in modules
}))
"""


def fill_by_api(http):
    from tests.api.remote import Remote  # It needs Django to be set up.

    tables, rng = {}, Random(0)
    for game in GAMES:
        tables[f"finished {game}"] = finished = Remote(http, game)
        play_out(finished, rng)
        tables[f"running {game}"] = running = Remote(http, game, clock={"initial": 7200})
        play_out(running, rng, moves=5)  # In Antshouse, the fifth is a sealed weapon.
    tables["sealed order"] = Remote(http, "antshouse").play("1:Aa1 2:Aa8 1:a2,Cb1")
    tables["resigned"] = Remote(http).play("1:Sa1 2:Sb2 1:leave")
    tables["draw offered"] = offered = Remote(http).play("1:Sa1 2:Sb2")
    offered.ask("POST", "/offers", 1, offer="draw").raise_for_status()
    tables["against a bot"] = against = Remote(http, bots={"2": "easy"}).play("1:Sa1")
    wait_until(lambda: against.read()["turn"] == 2, "the bot")
    tables["open"] = Remote(http, present=1)
    return tables


def fill_by_pages(url, record):
    guest, member = Visitor(url), Visitor(url)
    table = guest.post("/new/ambush", name="Żółw 🐢", seat=1).headers["Location"]
    member.post(re.search(r"/join/[\w/-]+", guest.get(table).text)[0], name="Élodie")
    member.post(
        "/account/password", username="elodie", new_password1=PASSWORD, new_password2=PASSWORD
    )
    guest.post(table, turn=0, move="Sa1")
    member.post(table, turn=1, move="Sb2")
    guest.post("/account/link")
    guest.post(table, action="chat", text=(chat := "Powodzenia, 100% żółwia"))
    return {
        "table": table,
        "chat": chat,
        "guest": {"name": "Żółw 🐢", "cookies": guest.cookies},
        "member": {"name": "Élodie", "username": "elodie", "password": PASSWORD},
        "device_link": re.search(r"/device/[\w-]+", guest.get("/account/link").text)[0],
        "import": guest.post("/import", record=record).headers["Location"],
    }


def fill(site):
    with httpx.Client(base_url=f"{site.url}/api/v1/", timeout=60) as http:
        tables = fill_by_api(http)
        pages = fill_by_pages(site.url, tables["finished quicksand"].ask("GET", "/record").text)
        reviewed = f"/review/{tables['finished ambush'].id}"
        Visitor(site.url).post(reviewed)
        wait_until(lambda: "<progress" not in httpx.get(site.url + reviewed).text, seconds=300)
        return {
            "made_at": time.time(),
            "pages": pages | {"review": reviewed},
            "routes": {
                path: [*ways] for path, ways in http.get("openapi.json").json()["paths"].items()
            },
            "tables": {
                name: {
                    "opened": table.opened,
                    "tokens": table.tokens,
                    "seen_by_seat_1": table.read(1),
                    "record": table.ask("GET", "/record").text,
                }
                for name, table in tables.items()
            },
        }


def main(checkout, version):
    release = {"program": (sys.executable, checkout / "manage.py"), "PYTHONPATH": checkout}
    with (
        closing(Server(from_scratch=True, **release)) as site,
        Postgres() as postgres,
        MailServer() as mail,
    ):
        sender = {"EMAIL_URL": mail.url, "ICEHOUSE_EMAIL_FROM": "site@example.org"}
        site.env |= sender | {"ICEHOUSE_URL": site.url}
        facts = fill(site.start())
        facts["community"] = fill_community(site.url, mail)
        facts["names"] = json.loads(site.shell(PUBLIC_NAMES))
        site.manage("backup", backup := site.folder / "site.backup")
        site.kill()  # As a power cut would, so the latest moves are still in the file beside.
        with closing(Server(DATABASE_URL=postgres.url, **release)) as moved:
            moved.manage("restore", backup)
        with ZipFile(Path(__file__).with_name(f"{version}.zip"), "x", ZIP_DEFLATED) as archive:
            archive.writestr("facts.json", json.dumps(facts, indent=1))
            archive.writestr("postgresql.sql", dump(postgres.url))
            archive.write(backup, backup.name)
            for name in ("secret_key", "icehouse.sqlite3", "icehouse.sqlite3-wal"):
                archive.write(site.data_dir / name, f"data/{name}")
            for name in (*DOCUMENTED, SOMEONE_ELSES_GAME):
                archive.write(checkout / name, Path(name).name)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    django.setup()
    main(Path(sys.argv[1]).absolute(), sys.argv[2])

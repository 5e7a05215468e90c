import json
import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.support.servers import Server
from tests.support.sweeps import sampled

PLAY_EVERY_GAME = """
import games
from icehouse.people.guests import new_guest
from icehouse.puzzles import collection, runs, streaks
from icehouse.tables.clock import TimeControl
from icehouse.tables.services import chat, endings, moves, opening, packing, seating

for game in games.all_games():
    ada, zoe = new_guest("Ada"), new_guest("Żółw 🐢")
    plan = opening.Plan(games.Position.start(game), 1, TimeControl.fischer(3600, 5))
    table = opening.open_table(ada, plan)
    table = seating.join(table.id, zoe, table.invite)
    for _ in range(5):
        seat = table.waiting[0]
        move = min(table.position.as_json([seat])["legal"][str(seat)])
        table = moves.play(table.id, table.seating[seat].person_id, table.turn, move)
    chat.speak(table.id, zoe, "100% 'quoted' \\\\ ż")
    if game.key == "quicksand":
        endings.resign(table.id, zoe.pk)
        packing.pack(table.id)
runs.note_try(ada, puzzle := collection.daily(streaks.today()), solved=True)
streaks.note_solve(ada, puzzle)
print(table.invite_path)
"""
PLAY_A_SEASON = """
import games
from icehouse.clubs.services import clubs, events, planning, rounds, seasons
from icehouse.clubs.terms import Terms
from icehouse.people.guests import new_guest
from icehouse.tables.services import endings

ada, zoe = new_guest("Ada"), new_guest("Zoe")
club = clubs.make_club(ada, "Pyramids")
starts = map(games.Position.start, games.all_games())
terms = [Terms.of(each, None, rated=False, listed=False) for each in starts]
plan = planning.EventPlan("Cup", terms, "knockout", tie_games=1, description="Żółw\\n🐢")
event = planning.make_event(club.id, ada, plan)
for person in ada, zoe:
    events.join_and_enter(event.id, person, event.invite)
events.start(event.id, ada)
endings.resign(event.pairings.get().table_id, zoe.pk)
rounds.advance_now(event.id)
seasons.close(club.id, ada, 1)
clubs.set_public(club.id, ada, True)
print(club.get_absolute_url())
"""
COMMENTATE = """
from django.test import Client
from icehouse.people.guests import new_guest
from icehouse.study.studies import moderation
from tests.support.studies import comment, study_of
from tests.support.tables import Party

party, voice = Party(rated=True).play("Sa1"), new_guest("Voice")
study = study_of(party.id, voice, "Żółw")
node = comment(study, voice, "Taken down", 0)
moderation.hide_comment(study.id, voice, "Rude", editor_id=study.presenter, node=node)
comment(study, voice, "Released 🐢")
party.play("Sb2 Sc3")
comment(study, voice, "Held back")
Client(SERVER_NAME="127.0.0.1").post(f"/study/{study.id}/report", {"complaint": "abuse"})
print(study.get_absolute_url())
"""
EVERY_ROW = """
import json
from django.apps import apps
models = apps.get_models(include_auto_created=True)
rows = {m._meta.label: list(m._base_manager.order_by("pk").values()) for m in models}
print(json.dumps(rows, default=lambda v: v.hex() if isinstance(v, bytes | memoryview) else str(v)))
"""
# A running site keeps writing to these.
HEARTBEATS = {"tables.Pulse", "tables.Server", "tables.Presence"}


def rows(site):
    return {k: v for k, v in json.loads(site.shell(EVERY_ROW)).items() if k not in HEARTBEATS}


@pytest.fixture(scope="module")
def old():
    with Server() as site:
        site.invite_path = site.shell(PLAY_EVERY_GAME)
        site.club_path = site.shell(PLAY_A_SEASON)
        site.study_path = site.shell(COMMENTATE)
        site.backup = site.folder / "site.backup"
        site.manage("backup", site.backup)
        yield site


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@sampled("sqlite")
def test_a_backup_of_a_running_site_restores_every_row(old, request, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    with closing(Server(DATABASE_URL=url)) as new:
        new.manage("restore", old.backup)
        restored = rows(new)
        assert restored == rows(old)
        assert restored["puzzles.Attempt"]
        assert restored["puzzles.SolvedDay"]
        assert len(restored["tables.Entry"]) > 20
        assert restored["tables.Pack"]
        assert restored["study.HiddenComment"]
        assert restored["cases.Quote"]
        assert [(len(e["stored_programme"]), len(e["seeds"])) for e in restored["clubs.Event"]] == [
            (3, 2)
        ]
        assert any(table["sealed"] for table in restored["tables.Table"])
        new.manage("verify")

        # Invites and sessions rest on the secret key, and new rows on the counters of ids.
        new.start()
        assert httpx.get(new.url + old.invite_path).status_code == 200
        commentary = httpx.get(new.url + old.study_path).text
        assert ("Released 🐢" in commentary, "Held back" in commentary) == (True, False)
        assert "Winner: <bdi>Ada" in httpx.get(f"{new.url}{old.club_path}/season/1").text
        assert (new.data_dir / "secret_key").read_text() == (
            old.data_dir / "secret_key"
        ).read_text()
        assert httpx.get(new.url + new.shell(PLAY_EVERY_GAME)).status_code == 200


def test_a_folder_keeps_the_key_that_it_has_and_the_backups_invites_still_work(old):
    with closing(Server().set_up()) as new:
        new.manage("migrate")
        own = (new.data_dir / "secret_key").read_text()
        new.manage("restore", old.backup)
        assert httpx.get(new.start().url + old.invite_path).status_code == 200
        assert (new.data_dir / "secret_key").read_text() == own


def test_restoring_never_overwrites_a_site_in_use(old):
    assert "This site is in use" in old.refusal("restore", old.backup)


def test_a_backup_never_overwrites_a_file(old):
    assert "exists already" in old.refusal("backup", old.data_dir / "icehouse.sqlite3")


def test_there_is_no_backup_of_a_site_that_does_not_exist(tmp_path):
    with closing(Server()) as site:
        assert "There is no site" in site.refusal("backup", tmp_path / "site.backup")


def test_a_bad_backup_is_refused(old, tmp_path):
    cut, later = tmp_path / "cut", tmp_path / "later"
    cut.write_bytes(old.backup.read_bytes()[:-5000])
    shutil.copyfile(old.backup, later)
    with closing(sqlite3.connect(later)) as backup, backup:
        backup.execute("INSERT INTO django_migrations VALUES (999, 'tables', '9999_next', '')")
    with closing(Server().set_up()) as new:
        assert "is damaged" in new.refusal("restore", cut)
        assert "a later release" in new.refusal("restore", later)
        assert "No such file" in new.refusal("restore", tmp_path / "missing")

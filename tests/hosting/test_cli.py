import re
import subprocess
import sys

from django.core.management import get_commands

from icehouse.cli import main
from tests.support.programs import ROOT
from tests.support.servers import site_environment


def test_the_help_names_only_commands_that_exist(capsys):
    assert main(["--help"]) == 0
    named = set(re.findall(r"^  ([a-z]+) ", capsys.readouterr().out, re.MULTILINE))
    assert named - set(get_commands()) == {"replay", "duel", "mine"}
    assert "serve" in named


def test_replay_needs_neither_django_nor_a_data_folder(tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", ROOT / "manage.py", "replay", "--json", "-"],
        input='[Game "ambush"]\nSa1',
        env=site_environment(ICEHOUSE_DATA_DIR=tmp_path / "data"),
        capture_output=True,
        text=True,
        check=True,
    )
    assert '"a1": "1S"' in done.stdout
    assert not re.search(r"\| +django$", done.stderr, re.MULTILINE)
    assert not (tmp_path / "data").exists()

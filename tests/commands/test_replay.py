import json
import os
import subprocess
import sys

import pytest

from icehouse.commands import replay

GAME = '[Game "ambush"]\n[Seat1 "Zoé"]\nSa1 Sb1 Sc1\n'
BAD = '[Game "ambush"]\nSa1 1:Sb1\n'
COMMAND = [sys.executable, "-c", "from icehouse.cli import main; exit(main())", "replay"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments):
        (tmp_path / "game.ice").write_text(text, encoding="utf-8")
        return replay.main([*arguments, "game.ice"]), *capsys.readouterr()

    return run


def test_a_board_for_people(run):
    assert run(GAME) == (
        0,
        """\
game.ice, game 1: Ambush, Turn 4 of 30

     +----------+----------+
   6 | .  .  .  | .  .  .  |
   5 | .  .  .  | .  .  .  |
   4 | .  .  .  | .  .  .  |
     +----------+----------+
   3 | .  .  .  | .  .  .  |
   2 | .  .  .  | .  .  .  |
   1 | 1S .  1S | .  .  .  |
     +----------+----------+
       a  b  c    d  e  f

  1 Red (Zoé): score 1; 3 small, 5 medium and 5 large in hand
  2 Blue: score 0; 4 small, 5 medium and 5 large in hand

  Waiting for Blue.

""",
        "",
    )


@pytest.mark.parametrize(
    ("ending", "words"), [("2:leave", "Won by Red."), ("draw", "Drawn."), ("abort", "No result.")]
)
def test_how_it_ended(run, ending, words):
    assert words in run(GAME + ending)[1]


def test_a_name_cannot_steer_the_terminal(run):
    assert "Red ( [2JEve)" in run('[Game "ambush"][Seat1 "\x1b[2JEve"]')[1]


def test_json_has_a_line_a_game_and_goes_on_after_a_bad_one(run):
    status, out, _ = run(BAD + GAME, "--json")
    bad, good = map(json.loads, out.splitlines())
    assert status == 1
    assert bad == {"error": "Game 1, line 2, at “1:Sb1”: It is not Red's turn"}
    assert "Mb1" in good.pop("legal")["2"]
    assert good == {
        "over": False,
        "winners": [],
        "scores": [1, 0],
        "reserves": [[3, 5, 5], [4, 5, 5]],
        "board": {"a1": "1S", "c1": "1S"},
    }


def test_a_result_that_the_moves_do_not_reach_is_a_warning(run):
    status, out, err = run('[Result "1"]\n' + GAME, "--json")
    assert (status, json.loads(out)["over"]) == (0, False)
    assert err.startswith("game.ice, game 1: warning: The record gives the result “1”")


def test_open_weapons_are_shown_and_fixed_steps_are_not(run):
    record = '[Game "antshouse"] [Weapons "open"] 1:Ad1 2:Ad8 1:c2 2:e7 1:Gd7'
    out = run(record)[1]
    assert "weapons open" in out
    assert "in hand; glass aimed at d7" in out
    assert out == run(record.replace("c2", "e2"))[1]
    position = json.loads(run(record, "--json")[1])
    assert (position["aimed"], list(position["legal"])) == ({"d7": "1G"}, ["2"])


def test_a_seat_that_has_sealed_owes_no_move(run):
    _, out, _ = run('[Game "antshouse"] 1:Ad1 2:Ad8 1:d2', "--json")
    assert list(json.loads(out)["legal"]) == ["2"]


def test_bad_files_are_named_and_the_rest_are_still_read(run, tmp_path):
    (tmp_path / "empty.ice").touch()
    status, out, err = run(GAME + BAD, "missing.ice", "empty.ice")
    assert status == 1
    assert "Waiting for Blue" in out
    assert err.splitlines() == [
        "missing.ice: The file cannot be read: No such file or directory",
        "empty.ice: The file is empty",
        "game.ice: Game 2, line 5, at “1:Sb1”: It is not Red's turn",
    ]


def test_standard_input_and_a_terminal_with_few_characters():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, "-"], input=GAME.encode("utf-16"), capture_output=True, env=ascii_only
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Red (Zo?)" in done.stdout


def test_a_closed_pipe_ends_it_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen([*COMMAND, "-"], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        process.stdin.write(GAME.encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_the_commands_need_no_django():
    code = "import sys; from icehouse.commands import duel, replay; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

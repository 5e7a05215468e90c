"""The fourth game's own rules. The contract that every game keeps is tested with the others."""

import pytest

from games import BadSetup, Position, game
from games.records import follow, read_one
from icehouse.commands import replay
from tests.fourth_game.registration import fourth_game
from tests.fourth_game.three_in_a_row import ThreeInARow


@pytest.mark.parametrize(
    ("moves", "reason", "winners"),
    [
        ("a1 a2 b1 b2 c1", "line", (1,)),
        ("a1 a3 b1 b2 a2 c1", "line", (2,)),
        ("a1 b1 c1 b2 a2 a3 b3 c2 c3", "full", ()),
        ("a1 b1 c1 a2 b2 c2 b3 a3 c3", "line", (1,)),
    ],
)
def test_endings(moves, reason, winners):
    outcome = follow(Position.start(ThreeInARow()), moves).position.outcome
    assert (outcome.reason, outcome.winners) == (reason, winners)


def test_the_replay_command_draws_it(tmp_path, capsys):
    path = tmp_path / "game.ice"
    path.write_text('[Game "three-in-a-row"] b2 a1')
    with fourth_game():
        assert replay.main([str(path)]) == 0
    assert "2 | .  1S .  |" in capsys.readouterr().out


def test_it_is_registered_only_while_a_test_asks():
    with fourth_game() as registered:
        assert read_one('[Game "three-in-a-row"]').start.game is registered
    with pytest.raises(BadSetup):
        game("three-in-a-row")

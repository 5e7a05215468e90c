import json

import pytest

from icehouse.commands import duel


def result(capsys, arguments):
    assert duel.main([*arguments.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_counts_every_game_and_a_seed_repeats_them(capsys):
    first, again, other = (
        result(capsys, f"ambush random random --games 20 --seed {seed}") for seed in (1, 1, 2)
    )
    assert list(first) == ["wins", "draws", "slowest_move_s"]
    assert sum(first["wins"]) + first["draws"] == 20
    assert first["slowest_move_s"] > 0
    assert first["wins"] == again["wins"] != other["wins"]


def test_wins_follow_the_order_of_the_levels(capsys):
    assert result(capsys, "ambush random lookahead --games 2")["wins"] == [0, 2]


def test_people_get_shares_and_progress_stays_off_standard_output(capsys):
    assert duel.main(["Ambush", "lookahead", "random", "--games", "2"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("lookahead  won 2 of 2, and scored 100.0%\nrandom     won 0 of 2")
    assert "2/2" in err


def test_a_variant_with_little_time_to_think(capsys):
    variant = "--seats 3 --option route=one-way --option start=corners"
    played = result(capsys, f"antshouse hard easy --games 1 --think 0.001 {variant}")
    assert sum(played["wins"]) + played["draws"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess easy easy", "invalid choice: 'chess'"),
        ("ambush easy genius", "hard, master, expert, lookahead"),
        ("antshouse easy lookahead", "one of: random, easy, medium, hard\n"),
        ("ambush easy easy --games 0", "'0' is not a whole number above 0"),
        ("ambush easy easy --think nan", "'nan' is not a number of seconds"),
        ("ambush easy easy --think 0,2", "such as 0.2"),
        ("ambush easy easy --seats 3", "seats in Ambush must be one of: 2"),
        ("ambush easy easy --option route=return", "Ambush has no option “route”"),
        ("antshouse easy easy --option route", "not of the form KEY=VALUE"),
        ("antshouse easy easy --option seats=3", "no game has an option 'seats'"),
    ],
)
def test_a_bad_argument_names_its_cause(capsys, arguments, cause):
    with pytest.raises(SystemExit) as stopped:
        duel.main(arguments.split())
    assert stopped.value.code == 2
    assert cause in capsys.readouterr().err

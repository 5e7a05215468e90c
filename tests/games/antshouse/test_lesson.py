"""The lesson accepts what does the task, and explains what does not."""

import pytest

from games.curriculum import curriculum
from tests.games.antshouse.helpers import ANTSHOUSE

EXERCISES = {str(exercise.title): (exercise, match) for exercise, match in curriculum(ANTSHOUSE)}


def mistake(title, move):
    exercise, match = EXERCISES[title]
    _, (turn,) = match.submit(1, move)
    return exercise.mistake(turn)


@pytest.mark.parametrize(
    ("title", "move"),
    [
        *((title, exercise.answer) for title, (exercise, _) in EXERCISES.items()),
        ("The race", "e2,We1"),
        ("Ride the splash", "d3,Wc2"),
        ("The push", "Pd5"),
        ("Home with the load", "c2,Wb3"),
        ("Aim weapons in the open", "We4"),
        ("Hold a square", "Wd4"),
    ],
)
def test_a_move_that_does_the_task_is_accepted(title, move):
    assert mistake(title, move) is None


@pytest.mark.parametrize(
    ("title", "move", "words"),
    [
        ("The race", "e1", "still on its home row"),
        ("The race", "d2,Gd2", "burnt your own ant"),
        ("Pine cones", "e4", "pick your cones"),
        ("Pine cones", "e4,Ca5", "does no harm"),
        ("Pine cones", "e4,Cb5", "can still go on to a4"),
        ("The magnifying glass", "c4,Wh5", "Only the magnifying glass kills"),
        ("The magnifying glass", "c4,Gh6", "Ants step before weapons land"),
        ("The magnifying glass", "c4,Gg5", "your own cone"),
        ("The magnifying glass", "c4,Gg6", "only step forward"),
        ("Water", "a4", "pick your water"),
        ("Water", "a4,Wf4", "That was lucky"),
        ("Water", "a4,We6", "Aim in front of it"),
        ("Ride the splash", "d3", "Add water"),
        ("Ride the splash", "d3,Wd3", "right on an ant"),
        ("Ride the splash", "d3,Wa8", "moved nobody"),
        ("Ride the splash", "d3,Wd4", "aim behind your ant"),
        ("A duel", "rock", "a tie"),
        ("A duel", "scissors", "Blue would push you"),
        ("The push", "Pe3", "That helps Blue"),
        ("The push", "Pf4", "sideways"),
        ("Home with the load", "c2", "Add water"),
        ("Aim weapons in the open", "pass", "Only water lands in time"),
        ("Aim weapons in the open", "Wa8", "did not reach"),
        ("Hold a square", "Cd5", "can still aim a glass at d4"),
        ("Hold a square", "Gd4", "would burn your ant"),
    ],
)
def test_a_wrong_try_is_explained(title, move, words):
    assert words in str(mistake(title, move))

"""What those who follow a study are sent."""

from random import Random

import pytest
from pydantic_core import to_json

import games
from icehouse.live.patches import changes
from icehouse.people.guests import new_guest
from icehouse.study.studies.reading import read_study
from tests.study.trees import edits, large_study
from tests.support.sweeps import sampled
from tests.support.tabs import draw, updated

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", [game.key for game in games.all_games()])
@sampled("quicksand")
def test_in_a_tree_of_2000_moves_an_edit_sends_under_2_kb(client, game):
    client.force_login(owner := new_guest("Ada"))
    study, rng = large_study(owner, game, 2000), Random(0)
    analysis, name = read_study(study).analysis, f"study:{study.id}"
    shown = draw(name)
    for kind, node, fields in (edit for _ in range(2) for edit in edits(analysis, rng)):
        answer = client.post(f"/study/{study.id}?node={node}", fields, headers={"X-Parts": "node"})
        news = changes(shown, fresh := draw(name), is_patched=True)
        assert (answer.status_code, bool(news), updated(shown, news)) == (200, True, fresh)
        assert kind == "jump" or len(to_json({"panels": {name: news}})) < 2000, kind
        shown = fresh

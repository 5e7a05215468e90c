"""Whatever thinks, for a bot or for a hint, is told its own seat's fixed step and no other."""

from random import Random

import pytest
from asgiref.sync import async_to_sync

from icehouse.lib.bot_pool import bot_pool
from icehouse.tables.services import moves, timers
from icehouse.worker import bots
from tests.secrecy.twins import OPTIONS
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def questions(monkeypatch):
    """All that is sent to the thinking processes, less their dice."""
    asked = []

    async def think(question, seconds, **how):
        told = [each for each in question.args if not isinstance(each, Random)]
        asked.append([told, question.keywords])
        return "pass"

    monkeypatch.setattr(bot_pool, "think", think)
    return asked


def against_a_bot(mine, its):
    party = Party("antshouse", 2, OPTIONS, bots={2: "hard"})
    moves.play_for_bot(party.id, 2, 0, its)
    return party.play(f"1:{mine}")


def test_a_bot_knows_only_its_own_step(questions):
    for mine, its in ("b2", "g7"), ("a2", "g7"), ("b2", "h7"):
        (turn,) = timers.wake(against_a_bot(mine, its).play("1:Cd4").id)
        async_to_sync(bots.take_turn)(turn)
    first, mine_differs, its_differs = questions
    assert first == mine_differs != its_differs


def test_a_hint_knows_only_the_askers_step(questions):
    for mine, its in ("b2", "g7"), ("a2", "g7"), ("b2", "h7"):
        party = against_a_bot(mine, its)
        assert party.client(1).post(f"/t/{party.id}/hint").status_code == 200
    first, mine_differs, its_differs = questions
    assert first == its_differs != mine_differs

"""Twin games, which differ only in what seat 1 keeps secret, must look the same to all others."""

import re

import pytest
import time_machine
from django.utils import timezone

from icehouse.lib.refusals import Invalid
from icehouse.live.feeds import Change
from icehouse.live.page import PageFeed
from icehouse.tables.clock import TimeControl
from icehouse.tables.selectors import read_log
from icehouse.tables.services import moves
from icehouse.tables.visibility import Viewer
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

ANTS = "1:Ad1 2:Ad8 3:Aa4"
DUEL = f"{ANTS} 1:d2 2:d7 3:a5 1:d3 2:d6 3:a4 1:d4 2:d5 3:a5 1:e4 2:e4 3:a4"
TWINS = {"an order": (ANTS, "d2", "e2,Gd7"), "a throw": (DUEL, "rock", "scissors")}
_TOKEN = re.compile(r'(name="(?:csrfmiddlewaretoken|form_id)" value|data-token)="\w+"')


def everything_seen(opening, secret, seat):
    """Every page and message that a seat, or a spectator, gets while seat 1 dithers and seals."""
    party = Party("antshouse", 3, clock=TimeControl.fischer(60, 1)).play(opening)
    table, feed = party.table, PageFeed(Viewer(seat), "en")
    seen = [feed.snapshot(table, 0)]
    with pytest.raises(Invalid):
        party.play(f"1:{secret}!")
    party.play(f"1:{secret}")
    moves.unseal(party.id, party[1], table.turn)
    party.play(f"1:{secret}")
    log = read_log(party.table, after=table.log_length)
    seen.append(feed.update(Change(table, party.table, log, 0)))
    client = party.client(seat)
    for path in ("/t/{}", "/t/{}/state", f"/t/{{}}/state/{table.ply}", "/replay/{}.ice"):
        response = client.get(path.format(party.id))
        assert response.status_code == 200
        seen.append(_TOKEN.sub("", response.text))
    ids = "|".join([party.id, *(person.public_id for person in party.people.values())])
    return [re.sub(ids, "ID", text) for text in seen]


@pytest.mark.parametrize("twins", TWINS)
@pytest.mark.parametrize("seat", [1, 2, 3, None])
def test_only_its_owner_can_tell_twin_games_apart(twins, seat):
    opening, *secrets = TWINS[twins]
    with time_machine.travel(timezone.now(), tick=False):
        one, other = (everything_seen(opening, secret, seat) for secret in secrets)
    assert (one == other) == (seat != 1)


def test_a_spectator_learns_who_is_ready(client):
    party = Party("antshouse").play("Ad1 Ad8 1:d2")
    regions = client.get(f"/t/{party.id}/state").json()["regions"]
    assert ["Ready" in regions[f"who-{seat}"] for seat in (1, 2)] == [True, False]

"""Each game played to its end in Firefox and in WebKit, by clicks and by drags in turn."""

from functools import cache
from itertools import cycle

import httpx
import pytest

import games
from games import Match, Position
from tests.support.programs import wait_until
from tests.support.sweeps import sampled, size
from tests.support.whole_games import ONE_WAY, TWO_ANTS, short_game


@cache
def script(game):
    """A game's options, and its moves. In the sample, the two long games are soon resigned."""
    if game == "antshouse":
        return ONE_WAY, TWO_ANTS.split()
    return {}, short_game(game)[: size(8, whole=None)]


class Opponent:
    """A program that opens a table and holds its second seat."""

    def __init__(self, server, game, options):
        plan = {"game": game, "name": "Ada", "seat": 2, **options}
        opened = httpx.post(f"{server.url}/api/v1/tables", json=plan).raise_for_status().json()
        self.invite = opened["invite_url"]
        self._url = f"{server.url}/api/v1/tables/{opened['id']}"
        self._headers = {"Authorization": f"Bearer {opened['token']}"}

    @property
    def table(self):
        return httpx.get(self._url).json()

    def play(self, move):
        body = {"turn": self.table["turn"], "move": move}
        httpx.post(f"{self._url}/moves", json=body, headers=self._headers).raise_for_status()


@pytest.mark.parametrize("game", ["ambush", "quicksand", "antshouse"])
@sampled("firefox-antshouse", "firefox-quicksand", "webkit-ambush", "webkit-quicksand")
def test_a_whole_game_by_clicks_and_drags(server, player, game):
    options, moves = script(game)
    opponent = Opponent(server, game, options)
    player.join(opponent.invite, "Grace")
    match, played = Match(Position.start(games.game(game), **options)), 0
    ways = cycle([player.drag_move, player.click_move])
    for written in moves:
        prefix, _, move = written.rpartition(":")
        seat = int(prefix or match.waiting[0])
        if seat == 1:
            next(ways)(match.position.menu(seat), move)
        else:
            opponent.play(move)
        match, turns = match.submit(seat, move)
        played += len(turns)
        player.wait_for_turns(played)
    assert opponent.table["position"]["board"] == match.position.as_json()["board"]
    if not match.position.outcome:
        opponent.play("leave")
    assert player.text(".result h2")


def test_a_typed_name_replaces_the_suggested_one_and_a_player_can_resign(server, player):
    opponent = Opponent(server, "ambush", {})
    player.join(opponent.invite, "Grace")
    assert player.text(".play__me bdi") == "Grace"
    player.click_move(Position.start(games.game("ambush")).menu(1), "Sa1")
    player.wait_for_turns(1)
    opponent.play("Sf6")
    player.click('[name="ask"][value="resign"]')
    player.click('[name="action"][value="resign"]')
    assert wait_until(lambda: opponent.table["winners"]) == [2]

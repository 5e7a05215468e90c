"""Play across the processes of a healthy cluster."""

import json
import socket
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice

import pytest
from django.conf import settings

from tests.api.remote import Remote, hear
from tests.cluster.cluster import together
from tests.cluster.players import BotGame, SocketGame, hear_until, recorded, through
from tests.support.programs import wait_until

_MASKED_PING = b"\x81\x84\0\0\0\0ping"


def test_a_whole_game_crosses_between_the_processes_by_redis(cluster):
    with cluster.redis_alone(), SocketGame(cluster) as game:
        game.finish()
    game.check()
    assert game.table.read()["winners"] == list(game.position.outcome.winners)
    cluster.verify()


def test_the_heartbeat_and_redis_are_the_only_ways_across(cluster):
    """Without this, `redis_alone` would prove nothing."""
    first, second = map(cluster.api, cluster.webs)
    table = Remote(first)
    with through(second, table).stream(2) as stream:
        hear(stream)
        wait_until(lambda: cluster.present(table.id) == [2], "the seat to be here")
        with cluster.redis_alone():
            cluster.redis.stop()
            table.play("1:Sa1")
            with pytest.raises(TimeoutError):
                stream.recv(timeout=2.5)
        assert hear(stream)["last_moves"] == ["1:Sa1"]


def test_orders_sent_in_the_same_instant_all_count_and_each_round_resolves_once(cluster):
    fronts = [cluster.api(web) for web in cluster.webs]
    table = Remote(fronts[0], "antshouse", seats=4)
    for turn in range(12):
        legal = table.read(query="?legal=1")["position"]["legal"]
        orders = {int(seat): moves[0] for seat, moves in legal.items()}
        sendings = [
            partial(through(front, table).move, seat, order, turn)
            for seat, order in orders.items()
            for front in fronts
        ]
        assert {answer.status_code for answer in together(*sendings)} == {200}
        after = table.read()
        assert after["turn"] == turn + 1
        assert after["last_moves"] == [f"{seat}:{order}" for seat, order in orders.items()]


def test_in_a_rush_on_join_each_seat_goes_to_one_person(cluster):
    fronts = [cluster.api(web) for web in cluster.webs]
    table = Remote(fronts[0], "antshouse", present=1, seats=4)
    invite = table.opened["invite"]
    answers = together(
        *(
            partial(through(fronts[n % 2], table).join, invite=invite, name=f"P{n}")
            for n in range(24)
        )
    )
    assert sorted(answer.status_code for answer in answers) == [201] * 3 + [409] * 21
    seated = {a.json()["seat"]: f"P{n}" for n, a in enumerate(answers) if a.status_code == 201}
    players = {player["seat"]: player["name"] for player in table.read()["players"]}
    assert players == {1: "Ann", **seated}


def test_a_whole_game_against_a_bot_is_pushed_from_the_workers_by_redis(cluster):
    with cluster.redis_alone(), BotGame(cluster) as game:
        game.finish()
    game.check()
    assert game.table.read()["status"] == "over"


def test_a_clock_runs_out_once_with_nobody_connected(cluster):
    tables = [Remote(cluster.api(), clock={"initial": 10}).play("1:Sa1 2:Sb2") for _ in range(5)]
    endings = "SELECT data->>'ending' FROM tables_entry WHERE table_id = %s AND kind = 'ended'"
    for table in tables:
        wait_until(partial(cluster.query, endings, table.id), "the clock to run out", seconds=90)
    for table in tables:
        assert table.read()["winners"] == [2]
        assert recorded(table) == ["1:Sa1", "2:Sb2", "1:leave"]
        assert cluster.query(endings, table.id) == ["timeout"]


def frozen_tab(web, table, seat=None):
    """A socket that is opened, and then neither reads nor answers pings."""
    tab = socket.socket()
    tab.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    tab.connect(("127.0.0.1", web.port))
    headers = {
        "Host": "localhost",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        **table.headers(seat),
    }
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    tab.sendall(f"GET /api/v1/tables/{table.id}/stream?legal=1 HTTP/1.1\r\n{lines}\r\n".encode())
    return tab


def test_frozen_tabs_hold_nobody_up_and_are_dropped_while_an_idle_one_stays(cluster):
    quiet = Remote(cluster.api(cluster.webs[0]))
    with ExitStack() as stack:
        game = stack.enter_context(SocketGame(cluster))
        watching = partial(cluster.watchers, game.table.id)
        idle = stack.enter_context(through(cluster.api(cluster.webs[1]), quiet).stream(2))
        stack.enter_context(frozen_tab(cluster.webs[0], quiet, seat=1))
        for web in cluster.webs * 5:
            stack.enter_context(frozen_tab(web, game.table))
        wait_until(lambda: cluster.present(quiet.id) == [1, 2] and watching() == 10, "the tabs")

        game.finish()
        game.check()
        wait_until(lambda: cluster.present(quiet.id) == [2] and watching() == 0, "the drop", 60)

        with cluster.redis_alone():
            quiet.play("1:Sa1")
            assert hear_until(idle, lambda table: table["turn"])["last_moves"] == ["1:Sa1"]


def test_a_spectator_who_talks_but_never_reads_is_dropped_before_much_piles_up(cluster):
    """Talking keeps the pings away, so only the limit on what is unread can end this socket."""
    web = cluster.webs[0]
    table = Remote(cluster.api(web), "antshouse").play("1:Ad1 2:Ad8")
    before = table.read(query="?legal=1")
    legal, turn = before["position"]["legal"], before["turn"]
    # Beyond the site's own limit, the kernel holds some megabytes for each socket.
    rounds = (settings.SOCKET_BACKLOG_BYTES + 10 * 2**20) // len(json.dumps(before))

    def pile_up(tab, player):
        for seat in islice(cycle(legal), rounds):
            tab.sendall(_MASKED_PING)
            table.move(int(seat), legal[seat][0], turn).raise_for_status()
            version = table.ask("DELETE", f"/moves/{turn}", int(seat)).json()["version"]
            hear_until(player, lambda heard, sent=version: heard["version"] == sent)

    with frozen_tab(web, table) as tab, table.stream(1) as player:
        wait_until(lambda: cluster.watchers(table.id) == 1, "the spectator")
        with pytest.raises(ConnectionError):
            pile_up(tab, player)
    wait_until(lambda: cluster.watchers(table.id) == 0, "the spectator to be forgotten")

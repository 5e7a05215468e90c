"""Each fault strikes a busy site. `Evening.check` holds what must be true afterwards."""

import time

import httpx
import pytest
from playwright.sync_api import expect

from tests.api.remote import Remote, refused
from tests.cluster.cluster import together
from tests.cluster.evening import Evening
from tests.cluster.players import BotGame, hear_until, insist
from tests.support.browsers import SITE_DOWN
from tests.support.pages import move_list
from tests.support.programs import wait_until

SHORTEST_CLOCK = 10
NO_DATABASE = "The site cannot reach its database. Try again in a moment."


@pytest.fixture
def evening(cluster, new_page):
    new_page.expect_errors("WebSocket", "status of 50[23]", SITE_DOWN)
    with Evening() as evening:
        evening.begin(cluster, [new_page(reduced_motion="reduce") for _ in range(2)])
        yield evening


def short_of_time(cluster):
    return Remote(cluster.api(), clock={"initial": SHORTEST_CLOCK}).play("1:Sa1 2:Sb2")


def health(web):
    return httpx.get(f"{web.url}/healthz", timeout=60).status_code


def assert_has_time(table):
    answer = insist(lambda: table.move(1, "Sc4", turn=2))
    assert answer.status_code == 200, answer.text
    assert answer.json()["clock"]["left"][0] > 0


def assert_workers_push(cluster):
    with cluster.redis_alone(), BotGame(cluster) as game:
        for _ in range(6):
            game.step()


def test_web_processes_and_a_worker_are_killed_in_mid_move(cluster, evening):
    with cluster.caught_in_mid_move(cluster.webs, committing=False) as web:
        web.kill()
    evening.ann_moves()
    expect(move_list(evening.bob)).to_have_count(3)
    web.start()
    with cluster.caught_in_mid_move(cluster.workers, committing=False) as worker:
        worker.kill()
    with cluster.caught_in_mid_move(cluster.webs, committing=True) as web:
        web.kill()
    web.start()
    evening.check()


def test_everything_is_killed_for_longer_than_a_clock_has_left(cluster, evening):
    table = short_of_time(cluster)
    together(*(process.kill for process in [*cluster.sites, cluster.redis, cluster.postgres]))
    expect(evening.ann.get_by_text("Reconnecting…")).to_be_visible()
    evening.ann_moves()
    time.sleep(SHORTEST_CLOCK)

    # The workers are back first, and find the clock overdue by their own watches.
    cluster.postgres.start()
    wake_at = "SELECT wake_at FROM tables_table WHERE id = %s"
    overdue = cluster.query(wake_at, table.id)
    together(cluster.redis.start, *(worker.start for worker in cluster.workers))
    wait_until(lambda: cluster.query(wake_at, table.id) != overdue, "a worker to look")
    together(lambda: assert_has_time(table), *(web.start for web in cluster.webs))
    evening.check()


def test_each_part_is_restarted_in_turn(cluster, evening):
    for pair in zip(cluster.webs, cluster.workers, strict=True):
        assert together(*(process.stop for process in pair)) == [0, 0]
        together(*(process.start for process in pair))
    evening.play_goes_on()
    cluster.redis.restart()
    cluster.postgres.restart()
    evening.ann_moves()
    evening.check()
    assert_workers_push(cluster)


def test_redis_hangs_and_then_is_down_while_some_processes_start(cluster, evening):
    earlier = len(cluster.webs[1].log)
    with cluster.redis.frozen():
        evening.ann_moves()
        Remote(cluster.api()).play("1:Sa1")  # New tables and guests are counted in Redis.
        wait_until(lambda: "Cannot hear" in cluster.webs[1].log[earlier:], "the warning")
        evening.play_goes_on()
        expect(move_list(evening.bob)).to_have_count(3)
        cluster.redis.kill()
    together(cluster.webs[0].restart, cluster.workers[0].restart)
    evening.play_goes_on()
    cluster.redis.start()
    evening.check()
    assert_workers_push(cluster)


def test_postgresql_is_down_for_longer_than_a_clock_has_left(cluster, evening):
    table = short_of_time(cluster)
    cluster.postgres.stop()
    evening.ann_moves()
    expect(evening.ann.get_by_role("alert")).to_have_text(NO_DATABASE)
    cookies = {cookie["name"]: cookie["value"] for cookie in evening.bob.context.cookies()}
    with httpx.Client(base_url=cluster.proxy.url, cookies=cookies, timeout=60) as bob:
        for path in ("/", "/nowhere", "/lobby", "/games", "/account", "/admin/", f"/t/{table.id}"):
            page = bob.get(path)
            assert (page.status_code, NO_DATABASE in page.text) == (503, True), path
            assert "icehouse_session" not in page.headers.get("Set-Cookie", "")
        assert refused(bob.get(f"/api/v1/tables/{table.id}"), 503) == NO_DATABASE
    # His browser loses its socket meanwhile, and asks for another.
    with evening.bob.expect_websocket():
        evening.bob.evaluate("dispatchEvent(new Event('offline'))")
    time.sleep(SHORTEST_CLOCK)
    cluster.postgres.start()
    assert_has_time(table)
    evening.check()


def test_a_web_process_freezes_while_it_holds_a_lock(cluster, evening):
    with cluster.frozen_in_its_heartbeat(cluster.webs[0]):
        evening.ann_moves()
        other = cluster.api(cluster.webs[1])
        table = Remote(other, bots={"2": "easy"})
        with table.stream() as socket:
            table.play("1:Sa1")
            hear_until(socket, lambda heard: heard["turn"] == 2)
        wait_until(lambda: health(cluster.webs[1]) == 200, "the other process to say it is well")
    evening.check()


def test_postgresql_hangs_with_its_connections_open(cluster, evening):
    table = short_of_time(cluster)
    with cluster.postgres.frozen():
        evening.ann_moves()
        page, status = together(
            lambda: httpx.get(f"{cluster.proxy.url}/t/{table.id}", timeout=60),
            lambda: health(cluster.webs[0]),
        )
        assert (page.status_code, NO_DATABASE in page.text, status) == (503, True, 503)
    assert_has_time(table)
    evening.check()

import json

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.api.remote import Remote, hear
from tests.support.programs import wait_until
from tests.support.servers import Server

OWNER = {"Authorization": "Bearer s3cret"}


@pytest.fixture(scope="module")
def site():
    """With no worker, what is queued stays queued."""
    with Server("--no-worker", ICEHOUSE_METRICS_TOKEN="s3cret") as site:
        yield site


def scrape(site):
    text = httpx.get(f"{site.url}/metrics", headers=OWNER, timeout=30).raise_for_status().text
    samples = (each for family in text_string_to_metric_families(text) for each in family.samples)
    return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}


def test_it_is_off_unless_the_host_sets_a_token(server):
    for headers in (OWNER, {"Authorization": "Bearer"}):
        assert httpx.get(f"{server.url}/metrics", headers=headers).status_code == 404


def test_only_the_token_opens_it_at_any_host_name(site):
    def status(**headers):
        return httpx.get(f"{site.url}/metrics", headers=headers, timeout=30).status_code

    wrong = [b"Bearer", b"Bearer s3cre", b"Basic s3cret", b"Bearer \xff"]
    assert {status(), *(status(Authorization=each) for each in wrong)} == {401}
    assert status(Host="web:8000", **OWNER) == 200


def test_it_counts_moves_sockets_and_queues(site):
    with httpx.Client(base_url=f"{site.url}/api/v1/", timeout=30) as http:
        Remote(http, "antshouse").play("1:Ad1 2:Ad8 1:d2 2:d7")
        table = Remote(http, bots={"2": "easy"})
        with table.stream(1) as socket:
            hear(socket)
            socket.send(json.dumps({"turn": 0, "move": "Sa1"}))
            wait_until(lambda: scrape(site)["icehouse_move_seconds_count"] == 5)
            figures = scrape(site)
        wait_until(lambda: scrape(site)["icehouse_sockets"] == 0)
    names = ["moves_total antshouse", "moves_total ambush", "sockets", "bot_moves_owed"]
    assert [figures[f"icehouse_{name}"] for name in names] == [4, 1, 1, 1]
    assert figures["icehouse_move_seconds_sum"] > 0

    site.shell("from icehouse.jobs.kinds import JobKind; JobKind('sample', print).store()")
    figures = scrape(site)
    assert (figures["icehouse_jobs sample due"], figures["icehouse_jobs sample later"]) == (1, 0)
